"""The wording by which each term is known. A sentence scores the weights of the cues it holds."""

from reviewapp.facts.contract.cues import duration, exits, risk
from reviewapp.facts.contract.rules import Rule, TermName

RULES: dict[TermName, Rule] = {
    TermName.START: duration.START,
    TermName.TERM: duration.TERM,
    TermName.RENEWAL: duration.RENEWAL,
    TermName.RENEWAL_NOTICE: duration.RENEWAL_NOTICE,
    TermName.TERMINATION_FOR_CONVENIENCE: exits.FOR_CONVENIENCE,
    TermName.EXIT_FEE: exits.EXIT_FEE,
    TermName.LIABILITY_CAP: risk.LIABILITY_CAP,
    TermName.GOVERNING_LAW: risk.GOVERNING_LAW,
    TermName.HOLDOVER: duration.HOLDOVER,
    TermName.EXTENSION: duration.EXTENSION,
}
