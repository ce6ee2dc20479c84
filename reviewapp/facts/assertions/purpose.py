"""Whether the letter is a formal notice, of what, and which rules for sending then cover it."""

from reviewapp.facts.assertions.citations import clauses_cited
from reviewapp.facts.assertions.moves import moves_in
from reviewapp.facts.assertions.sentences import body_sentences, heading_lines
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.stance import is_denied
from reviewapp.facts.prose.steps import Step
from reviewapp.facts.prose.vocabulary import gap, words
from reviewapp.facts.provisions.service import PURPOSES, ServiceRule, service_rules
from reviewapp.facts.sources import CaseFile, derived

_INSTRUMENT = r"(?:notice|demand|claim|objection|advice|notification|dispute|warning)"
_DECLARES = words(
    r"(?:this(?: letter| e-?mail)?|it)(?:, [^,]{3,50},)? (?:\w+ )?"
    rf"(?:is|constitutes|serves|gives|as){gap(5)}{_INSTRUMENT}",
    rf"(?:hereby|we|i|client|gives)(?: \w+ly)? (?:(?:give|serve|provide)s?{gap(7)}notice|notif"
    r"(?:y|ies))",
    r"this (?:written |formal )?notice|take notice|notice is (?:hereby )?given",
)
_NOTICE = words("notice", "warning", "advice", r"notif\w+")
_HEADED = words(
    rf"notice (?:of|to|under|that){gap(3)}(?:breach|default|terminat\w+|cancel\w*|\S*renew\w*|cure"
    r"|remedy|quit|suspen\w+|intent\w*|claim|dispute|section|clause)",
    r"(?:breach|default|termination|cancell?ation|non-?renewal|cure) notice",
)
_ANY_DEMAND = words("demands?|claims?|objections?")
_DENIES = words(rf"not{gap(3)}{_INSTRUMENT}")


@derived
def rules_for_letter(case: CaseFile) -> tuple[ServiceRule, ...]:
    """None cover a letter that neither calls itself a notice nor takes a step that needs one."""
    declarations = notices_declared(case)
    declarations += [line for line in heading_lines(case) if line.has(_HEADED)]
    moves = [m for m in moves_in(case) if m.is_firm and m.step is not Step.SUE]
    declarations += [move.sentence for move in moves if move.is_taken]
    if not declarations:
        return ()
    cited = [clause for each in declarations for clause in clauses_cited(case, each)]
    said = " ".join(each.text for each in (*declarations, *(move.sentence for move in moves)))
    purposes = {name for name, pattern in PURPOSES.items() if pattern.search(said)}
    is_notice = moves or _NOTICE.search(" ".join([said, *(clause.text for clause in cited)]))
    return tuple(
        rule
        for rule in service_rules(case)
        if (not rule.purposes or rule.purposes & purposes or any(map(rule.provision.is_in, cited)))
        and (is_notice or rule.provision.has(_ANY_DEMAND))
    )


def notices_declared(case: CaseFile) -> list[Passage]:
    """Sentences in which the letter calls itself a notice, demand or claim."""
    return [each for each in body_sentences(case) if _declares(each)]


def _declares(sentence: Passage) -> bool:
    spans = sentence.find_all(_DECLARES)
    return any(not is_denied(sentence, s) and not sentence.part(s).has(_DENIES) for s in spans)
