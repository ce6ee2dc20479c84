"""A batch's plan and result, in the order that a reader wants them."""

from collections import Counter
from dataclasses import dataclass

from reviewapp.batch.model import BatchResult, Receivable, Standing
from reviewapp.matters.display.labels import Badge
from reviewapp.review.wording import counted

STANDINGS = {
    Standing.HELD: Badge("Held", "bad", "stop"),
    Standing.OVERDUE: Badge("Overdue", "info", "clock"),
    Standing.NOT_YET_DUE: Badge("Not yet due", "neutral", "clock"),
    Standing.PAID: Badge("Paid", "neutral", "pass"),
}


@dataclass(frozen=True, slots=True)
class PlannedRow:
    row: Receivable
    badge: Badge
    action: str


@dataclass(frozen=True, slots=True)
class Overview:
    result: BatchResult

    @property
    def banner(self) -> Badge:
        result, plan = self.result, self.result.plan
        if not result.approved:
            return Badge("The plan is ready for your approval", "info", "note")
        passed = f"{counted(len(result.good), 'reminder')} passed"
        loose_ends = plan.held or plan.rows_without_draft or plan.drafts_without_row
        if result.held or loose_ends or result.incomplete_because:
            return Badge(f"{passed}, with exceptions", "warn", "warn")
        return Badge(passed, "good", "pass")

    @property
    def detail(self) -> str:
        result, plan = self.result, self.result.plan
        if not result.approved:
            work = f"{len(plan.to_draft)} to draft, {len(plan.to_check)} to check"
            return f"{work}, {len(plan.held)} held. Nothing has been drafted yet."
        counts = {"row": len(plan.held), "reminder": len(result.held)}
        held = " and ".join(counted(count, noun) for noun, count in counts.items() if count)
        return f"Held for you to look at: {held}." if held else "No row or reminder is held."

    @property
    def tally(self) -> list[Badge]:
        counts = Counter(row.standing for row in self.result.plan.rows)
        return [badge.counting(counts[each]) for each, badge in STANDINGS.items() if counts[each]]

    @property
    def rows(self) -> list[PlannedRow]:
        """Held rows first, and otherwise as the sheet has them."""
        plan = self.result.plan
        actions = dict.fromkeys(plan.to_draft, "Draft a reminder")
        actions |= dict.fromkeys(plan.rows_without_draft, "It has no draft")
        actions |= {row: f"Check {match.draft}" for match in plan.to_check for row in match.rows}
        return [
            PlannedRow(row, STANDINGS[row.standing], row.reason or actions.get(row.number, ""))
            for row in sorted(plan.rows, key=lambda row: row.standing is not Standing.HELD)
        ]
