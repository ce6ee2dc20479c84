import json

from reviewapp import paths
from reviewapp.matters.models import Review
from reviewapp.matters.services.files import draft_add, source_add, version_add
from reviewapp.matters.services.matters import matter_create
from reviewapp.matters.services.reviews import review_start
from reviewapp.teams.models import Team, User

SAMPLE = paths.SAMPLES / "vendor-renewal"


def sample_start(*, team: Team, actor: User) -> Review:
    """Uploads the first letter that the sample lists, and reviews it like any other."""
    listing = json.loads((SAMPLE / "matter.json").read_text(encoding="utf-8"))
    entry = listing["letters"][0]
    matter = matter_create(team=team, actor=actor, title=f"{listing['title']} (sample)")
    letter = SAMPLE / "letters" / entry["file"]
    version_add(matter=matter, actor=actor, name=letter.name, content=letter.read_bytes())
    for source in sorted((SAMPLE / "sources").iterdir()):
        source_add(matter=matter, actor=actor, name=source.name, content=source.read_bytes())
    for name in entry["drafts"]:
        content = (SAMPLE / "drafts" / name).read_bytes()
        draft_add(matter=matter, actor=actor, name=name, content=content)
    return review_start(matter=matter, actor=actor)
