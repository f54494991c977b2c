from django.db import models


class Portrait(models.Model):
    """A picture at two sizes, as WebP, which a character names by its digest.

    It never changes, so it is no `CampaignRow`: the log records the digest and not the bytes.
    """

    campaign = models.ForeignKey(
        "campaigns.Campaign", models.CASCADE, related_name="+", db_index=False
    )
    digest = models.CharField(max_length=32)
    large = models.BinaryField()
    small = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "digest"], name="a_portrait_is_kept_once")
        ]

    def __str__(self) -> str:
        return self.digest
