"""A campaign's pictures. The latest that nobody wears are kept too, so that undo finds them."""

from django.db.models import QuerySet

from campaigns.seat import Seat
from campaigns.write import Write
from characters.models import Character, Portrait
from characters.pictures import Picture

MOST_SPARE = 50


def portraits_of(seat: Seat) -> QuerySet[Portrait]:
    return Portrait.objects.filter(campaign_id=seat.campaign.id)


def keep(write: Write, picture: Picture) -> None:
    portraits_of(write).filter(digest=picture.digest).delete()  # It is now the latest.
    Portrait.objects.create(
        campaign_id=write.campaign.id,
        digest=picture.digest,
        large=picture.large,
        small=picture.small,
    )


def forget_the_oldest_spares(write: Write) -> None:
    worn = {character.portrait for character in write.rows(Character)}
    spare = portraits_of(write).exclude(digest__in=worn).order_by("-id")
    Portrait.objects.filter(id__in=spare.values("id")[MOST_SPARE:]).delete()
