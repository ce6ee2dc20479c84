from datetime import timedelta

from reviewapp.api.idempotency import keys_expire
from reviewapp.periodic import every

every(timedelta(hours=1))(keys_expire)
