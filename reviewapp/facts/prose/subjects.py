"""What a passage is about, as a set of word stems, and how much two passages have in common."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Set
from functools import lru_cache

STEM_LENGTH = 6

_EMPTY = frozenset(
    """
    about above accordance according accordingly after again against agreement all allow allowed
    allows already also although and another any are article because been before being below
    between both but can cannot clause clear client contract could date day days did does each
    either else even every exhibit expressly for from further gave give given gives had has have
    having her here hereby herein hereof hereunder him his how however into item its itself just
    least less letter made make makes may might month months more most much must neither nor not
    now once only other our out over own paragraph parties party per percent permits please provide
    provided provides pursuant require required requires said same say says schedule section set
    sets shall she should since some state stated states still subject such than that the their
    them then there therefore these they this those though through thus under unless until upon very
    was week weeks were what when where whether which while who whom whose why will with within
    without would year years yet you your one two three four five six seven eight nine ten eleven
    twelve fourteen fifteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand
    january february march april june july august september october november december dollars
    """.split()  # noqa: SIM905
)
# A letter seldom keeps to its contract's words. Each of these counts as the one that heads it.
_SYNONYMS = {
    "pay": "paid payable payment payments remit remitted remittance",
    "cure": "remedy remedied rectify rectified correct corrected fix uncured",
    "terminate": "cancel cancelled canceled cancellation cancelling",
    "breach": "default defaults violation",
    "notice": "notify notified notification warning",
    "invoice": "bill billed billing bills",
    "refund": "repay repaid repayment reimburse reimbursed reimbursement",
    "late": "overdue arrears unpaid delinquent",
    "increase": "raise raised rise uplift escalation escalate adjust adjustment adjustments",
    "exceed": "cap caps capped ceiling limit limits limited maximum",
    "attorney": "attorneys lawyer lawyers solicitor solicitors legal",
    "sue": "suit lawsuit proceedings litigation court courts",
    "renew": "extend extended extension extends",
    "expire": "expiry expiration lapse lapsed",
    "begin": "began begins begun start starts started commence commenced commences commencement",
    "send": "sent dispatch dispatched despatched shipped",
    "receive": "receipt arrived reached",
    "write": "wrote written writing",
    "warrant": "guarantee guarantees guaranteed",
    "audit": "examine inspect inspected inspection",
    "liable": "liability",
    "loss": "lost losses",
    "sign": "signed executed signature",
}
_HEADWORDS = {word: head for head, alike in _SYNONYMS.items() for word in alike.split()}
_WORD = re.compile(r"[^\W\d_]{3,}")
_ENDING = re.compile(r"(?<=...)(?:ations?|ments?|ings?|ities|ity|ie[sd]|e[sd]|ly|al|(?<!s)s|e|y)$")


def keywords(text: str) -> frozenset[str]:
    return frozenset(map(_stem, set(_WORD.findall(text.lower())) - _EMPTY))


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    return _ENDING.sub("", _HEADWORDS.get(word, word))[:STEM_LENGTH]


class Rarity:
    """Weighs each keyword from 0 to 1, by how few of some passages have it."""

    def __init__(self, passages: Iterable[Set[str]], ignoring: Set[str] = frozenset()) -> None:
        sets = list(passages)
        self._counts = Counter(word for each in sets for word in each)
        self._total = max(len(sets), 20)  # In a handful of passages, no word is telling.
        self._ignoring = ignoring

    def shared(self, one: Set[str], other: Set[str]) -> float:
        """Roughly, how many telling words the two have in common."""
        return math.fsum(self._weight(word) for word in (one & other) - self._ignoring)

    def _weight(self, word: str) -> float:
        return 1 - math.log(self._counts[word] or 1) / math.log(self._total)
