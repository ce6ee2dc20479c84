from datetime import timedelta

from reviewapp.mail.delivery import outbox_deliver
from reviewapp.periodic import every

every(timedelta(seconds=2))(outbox_deliver)
