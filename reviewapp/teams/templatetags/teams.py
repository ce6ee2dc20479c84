from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag(takes_context=True)
def page_tab(context: template.Context, text: str, view: str) -> SafeString:
    is_here = context["request"].resolver_match.view_name == view
    current = mark_safe(' aria-current="page"' if is_here else "")
    return format_html('<a href="{}"{}>{}</a>', reverse(view), current, text)


@register.simple_tag
def has_mail_server() -> bool:
    return bool(settings.EMAIL_URL)


@register.simple_tag
def source_url() -> str:
    return str(settings.SOURCE_URL)


@register.filter
def as_words(name: str) -> str:
    return name.replace("_", " ").replace("signoff", "sign-off").replace("sha256", "hash")


@register.filter
def as_detail(value: object) -> str:
    """One value from an audit event."""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, list):
        return " · ".join(map(str, value)) or "None"
    return "None" if value in (None, "") else str(value)
