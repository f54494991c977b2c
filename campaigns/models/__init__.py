from campaigns.models.base import CampaignRow, Recorded
from campaigns.models.campaign import Campaign, Membership, Role
from campaigns.models.entry import Entry, EntryKind
from campaigns.models.homebrew import HomebrewEquipment, HomebrewKit, HomebrewMonster, HomebrewSpell
from campaigns.models.invite import Invite
from campaigns.models.party import Party
from campaigns.models.picture import Picture, PictureField
from campaigns.models.webhook import Webhook
