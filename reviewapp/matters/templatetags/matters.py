from collections.abc import Iterable, Mapping
from enum import Enum
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import get_text_list

from reviewapp.facts.sources import Evidence
from reviewapp.jobs.model import Outcome
from reviewapp.llm.config import Engine
from reviewapp.matters.display import excerpts, figures, labels
from reviewapp.matters.display.labels import Badge
from reviewapp.matters.display.passage import passage_query
from reviewapp.matters.models import Review
from reviewapp.review.report import Answer, ReportFinding, Verdict
from reviewapp.review.request import PANELS

register = template.Library()
register.filter(figures.money)
register.filter(figures.cost)
register.filter(figures.duration)
register.filter(passage_query)
register.filter(excerpts.words_around)


@register.simple_tag
def badge(badge: Badge) -> SafeString:
    return _rendered(badge)


@lru_cache
def _rendered(badge: Badge) -> SafeString:
    """A dashboard shows the same few badges a hundred times."""
    return render_to_string("matters/_badge.html", {"badge": badge})


@register.simple_tag
def review_badge(review: Review | None, *, as_it_was: bool = False) -> SafeString:
    """A pass no longer shows as one once the matter has changed, unless asked for `as_it_was`."""
    if review is None:
        return badge(labels.NOT_STARTED)
    if not review.verdict:
        return badge(labels.RUNNING if review.run.is_running else labels.NO_VERDICT)
    if review.outdated and review.verdict == Verdict.READY and not as_it_was:
        return badge(labels.OUTDATED)
    return badge(labels.verdict_badge(Verdict(review.verdict), Engine(review.engine)))


@register.filter
def badge_of(value: ReportFinding | Outcome | Answer) -> Badge:
    if isinstance(value, ReportFinding):
        return labels.finding_badge(value)
    return labels.OUTCOMES[value] if isinstance(value, Outcome) else labels.ANSWERS[value]


@register.filter
def label(value: Enum) -> str:
    return labels.NAMES[type(value)][value]


@register.filter
def reviewer_names(slugs: Iterable[str]) -> str:
    return get_text_list([slug.replace("-", " ") for slug in slugs], "and")


@register.filter
def panel_names(panels: Iterable[str]) -> str:
    return ", ".join(PANELS.get(panel, panel) for panel in panels)


@register.filter
def paragraphs(text: str) -> list[str]:
    return text.split("\n\n")


@register.filter
def entry(mapping: Mapping[str, object], key: str) -> object:
    return mapping.get(key)


@register.inclusion_tag("matters/_evidence.html", takes_context=True)
def evidence(context: template.Context, cited: Evidence) -> dict[str, object]:
    """The page's context holds `files`, by name, and may hold the addresses of `snapshots`."""
    files, snapshots = context.get("files") or {}, context.get("snapshots") or {}
    file = files.get(cited.file)
    page = file.get_absolute_url() if file else snapshots.get(cited.file)
    return {"evidence": cited, "file": file, "page": page, "query": passage_query(cited)}


@register.inclusion_tag("matters/_citation.html", takes_context=True)
def citation(context: template.Context, cited: Evidence, text: str = "") -> dict[str, object]:
    """A link to the passage, where there is no room to show it."""
    return evidence(context, cited) | {"text": text}


@register.simple_tag(takes_context=True)
def tab(context: template.Context, text: str, view: str, *args: Any) -> SafeString:
    """Current on its own page, and on any page whose context names it as `under`."""
    here = context.get("under") or context["request"].resolver_match.view_name
    current = mark_safe(' aria-current="page"' if here == view else "")
    return format_html('<a href="{}"{}>{}</a>', reverse(view, args=args), current, text)
