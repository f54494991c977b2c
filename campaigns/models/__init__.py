from campaigns.models.base import CampaignRow, Recorded
from campaigns.models.campaign import Campaign
from campaigns.models.entry import Entry, EntryKind
from campaigns.models.membership import Membership, Role

__all__ = ["Campaign", "CampaignRow", "Entry", "EntryKind", "Membership", "Recorded", "Role"]
