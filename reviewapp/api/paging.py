from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet
from ninja import Field, Schema

Row = TypeVar("Row", bound=Model)
Item = TypeVar("Item")


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: list[Item]
    count: int
    next_page: int | None


class Paging(Schema):
    page: int = Field(1, ge=1, le=1_000_000)
    page_size: int = Field(50, ge=1, le=200)

    def of(self, rows: QuerySet[Row], shape: Callable[[Row], Item]) -> Page[Item]:
        end, count = self.page * self.page_size, rows.count()
        items = [shape(row) for row in rows[end - self.page_size : end]]
        return Page(items, count, self.page + 1 if end < count else None)
