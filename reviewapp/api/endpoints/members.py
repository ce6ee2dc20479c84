from ninja import Query, Router

from reviewapp.api.access import ApiRequest
from reviewapp.api.errors import answers
from reviewapp.api.paging import Page, Paging
from reviewapp.api.shapes import MemberEntry
from reviewapp.teams.selectors import members_of

router = Router(tags=["Team"])


@router.get("/me", response=answers(200, MemberEntry))
def me(request: ApiRequest) -> MemberEntry:
    return MemberEntry.of(request.auth)


@router.get("/members", response=answers(200, Page[MemberEntry]))
def members(request: ApiRequest, paging: Query[Paging]) -> Page[MemberEntry]:
    return paging.of(members_of(request.auth.team), MemberEntry.of)
