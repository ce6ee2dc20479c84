"""Findings that rest on a likely reading, and not a sure one."""

from dataclasses import replace

from reviewapp.checks.model import Finding, Severity


def as_doubt(finding: Finding) -> Finding:
    """A note for a person to weigh. It leaves the verdict alone, and changes no text."""
    summary = f"Check this. {finding.summary}"
    return replace(finding, severity=Severity.MINOR, summary=summary, edit=None)
