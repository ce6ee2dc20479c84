from datetime import timedelta

from reviewapp.periodic import every
from reviewapp.signoff.services import upkeep

every(timedelta(minutes=1))(upkeep.approvals_lapse)
every(timedelta(minutes=1))(upkeep.approvers_remind)
