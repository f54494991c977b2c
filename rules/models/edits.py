from django.db import models


class TableEdit(models.Model):
    """One change to a site row. Django's own log needs an account, which a command has not."""

    table = models.CharField(max_length=20)
    stock_key = models.CharField(max_length=100)
    at = models.DateTimeField(auto_now_add=True)
    author = models.CharField(max_length=200)
    added = models.BooleanField()
    differences = models.JSONField(help_text="A label, the old text and the new, for each column.")

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["table", "stock_key"])]
