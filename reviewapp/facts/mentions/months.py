"""Names of months and weekdays. Months are in English, German, French, Dutch, Spanish, Italian."""

_NAMES = (
    "january jan januar jänner janvier janv januari enero ene gennaio gen",
    "february feb februar février fevrier févr fevr fév februari febrero febbraio",
    "march mar märz maerz mär mrz mars maart mrt marzo",
    "april apr avril avr abril abr aprile",
    "may mai mei mayo maggio mag",
    "june jun juni juin junio giugno giu",
    "july jul juli juillet juil julio luglio lug",
    "august aug août aout augustus agosto ago",
    "september sep sept septembre septiembre setiembre settembre",
    "october oct oktober okt octobre octubre ottobre ott",
    "november nov novembre noviembre",
    "december dec dezember dez décembre decembre déc diciembre dic dicembre",
)

MONTHS = {name: number for number, names in enumerate(_NAMES, 1) for name in names.split()}
ENGLISH_MONTHS = frozenset({name for names in _NAMES for name in names.split()[:2]} | {"sept"})
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
