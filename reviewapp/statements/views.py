from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from reviewapp.documents.upload import Preparation
from reviewapp.facts.sources import Kind
from reviewapp.ledger.export import as_csv, as_xlsx
from reviewapp.ledger.model import Ledger, LedgerRequest
from reviewapp.ledger.plan import document_of
from reviewapp.ledger.published import headline
from reviewapp.matters.services.files import source_add
from reviewapp.matters.views.files import attachment, page_picture
from reviewapp.runpages.services import named_run_start, uploads_store
from reviewapp.runpages.views import named_run_view, run_context, upload_context
from reviewapp.runs.selectors import results_of
from reviewapp.statements.display import STANDINGS, placed_differences, tiles_of
from reviewapp.statements.forms import StatementsForm, UseAsSourceForm
from reviewapp.statements.models import SavedLedger
from reviewapp.teams.access import TeamRequest, requires_role
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import Role


@requires_role(Role.AUTHOR)
def new_ledger(request: TeamRequest) -> HttpResponse:
    form = StatementsForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        try:
            files = uploads_store(team=request.team, uploads=form.cleaned_data["statements"])
        except Refused as refusal:
            form.add_error("statements", str(refusal))
        else:
            title = form.cleaned_data["title"] or "Statements"
            saved = SavedLedger(team=request.team, title=title, created_by=request.user)
            wanted = LedgerRequest(tuple(files), form.engine)
            named_run_start(named=saved, actor=request.user, method="ledger", request=wanted)
            return redirect(saved)
    return render(request, "statements/new.html", upload_context(request) | {"form": form})


@require_safe
@named_run_view(Role.VIEWER)
def result(request: TeamRequest, saved: SavedLedger) -> HttpResponse:
    context = run_context(saved)
    if ledger := saved.ledger:
        context |= {
            "ledger": ledger,
            "standing": STANDINGS[ledger.standing],
            "headline": headline(ledger),
            "tiles": tiles_of(ledger),
        }
    return render(request, "statements/result.html", context)


@require_safe
@named_run_view(Role.VIEWER)
def month(request: TeamRequest, saved: SavedLedger, number: int) -> HttpResponse:
    tile = next((each for each in tiles_of(_ledger_or_404(saved)) if each.number == number), None)
    if tile is None or tile.statement is None:
        raise Http404
    differences = placed_differences(tile.statement, saved.request, results_of(saved.run))
    context = {"named": saved, "tile": tile, "statement": tile.statement}
    return render(request, "statements/month.html", context | {"differences": differences})


@require_safe
@named_run_view(Role.VIEWER)
def page_image(request: TeamRequest, saved: SavedLedger, index: int, offset: int) -> HttpResponse:
    preparation = Preparation.SECOND if "second" in request.GET else Preparation.FIRST
    document = document_of(results_of(saved.run), index, preparation)
    if document is None:
        raise Http404
    stored = saved.run.files.get(sha256=saved.request.files[index].sha256)
    return page_picture(stored, document, offset)


@require_safe
@named_run_view(Role.VIEWER)
def csv_file(request: TeamRequest, saved: SavedLedger) -> FileResponse:
    return attachment(as_csv(_ledger_or_404(saved)), "ledger.csv")


@require_safe
@named_run_view(Role.VIEWER)
def xlsx_file(request: TeamRequest, saved: SavedLedger) -> FileResponse:
    return attachment(as_xlsx(_ledger_or_404(saved)), "ledger.xlsx")


@named_run_view(Role.AUTHOR)
def use_as_source(request: TeamRequest, saved: SavedLedger) -> HttpResponse:
    ledger = _ledger_or_404(saved)
    form = UseAsSourceForm(request.POST or None, team=request.team, user=request.user)
    if not form.is_valid():
        return render(request, "statements/use.html", {"named": saved, "form": form})
    matter, name = form.cleaned_data["matter"], f"{saved.title.replace('/', '-')}.csv"
    file = source_add(
        matter=matter, actor=request.user, name=name, content=as_csv(ledger), kind=Kind.LEDGER
    )
    messages.success(request, f"{file.name} is now a source of this matter.")
    return redirect("matters:prepare", matter.pk)


def _ledger_or_404(saved: SavedLedger) -> Ledger:
    if saved.ledger is None:
        raise Http404
    return saved.ledger
