from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """An account. It needs a name and a password, and no e-mail address."""
