import factory

from campaigns.models import Campaign, Membership, Role
from tests.factories.accounts import UserFactory


class CampaignFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Campaign

    name = "The Sunken Mint"


class MembershipFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Membership

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)
    name = factory.SelfAttribute("user.username")
    role = Role.PLAYER
