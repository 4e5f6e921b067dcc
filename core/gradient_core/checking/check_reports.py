"""The results of checks: as plain data for strict JSON, and as lines for people."""

from collections.abc import Iterator
from typing import Any

from gradient_core.arrays import format_number
from gradient_core.checking.claims import Claim
from gradient_core.checking.diagnosis import Diagnosis
from gradient_core.checking.numerical import NodeCheck, NumericalCheck
from gradient_core.checking.slopes import MEANINGS, Slope, Verdict
from gradient_core.checking.variants import MOST_VARIED
from gradient_core.files.json_reports import plain
from gradient_core.phrases import Phrase


def check_report(check: NumericalCheck) -> dict[str, Any]:
    nodes = {
        name: _slope_report(node.worst) | {"checked": len(node.slopes), "whole": node.is_whole}
        for name, node in check.nodes.items()
    }
    return {
        "ok": check.ok,
        "output": check.run.output,
        "nodes": nodes,
        "skipped": check.skipped,
        "explanation": check.explanation(),
    }


def _slope_report(slope: Slope) -> dict[str, Any]:
    return {
        "verdict": slope.verdict.value,
        "entry": slope.entry,
        "analytic": plain(slope.analytic),
        "numerical": plain(slope.numerical),
        "h": plain(slope.secant.h),
    }


def coverage(node: NodeCheck) -> str:
    entries = sum(slope.entry is not None for slope in node.slopes)
    directions = len(node.slopes) - entries
    return Phrase.joined(
        ", ",
        Phrase("1 entry") if entries == 1 else Phrase("{count} entries", count=entries),
        Phrase("1 direction") if directions == 1 else "",
        Phrase("{count} directions", count=directions) if directions > 1 else "",
    )


def check_lines(check: NumericalCheck) -> Iterator[str]:
    width = max(map(len, ["name", *check.nodes])) + 2
    yield f"{'name':{width}}{'verdict':10}{'gradient':>14}{'numerical':>14}  checked"
    for name, node in check.nodes.items():
        worst = node.worst
        both = "".join(f"{format_number(n, 7):>14}" for n in (worst.analytic, worst.numerical))
        yield f"{name:{width}}{worst.verdict:10}{both}  {coverage(node)}"
    yield ""
    yield "Each row shows the one of its checks in which the two numbers agree least."
    for verdict in list(Verdict)[1:]:
        if any(node.verdict is verdict for node in check.nodes.values()):
            yield f"{verdict}: {MEANINGS[verdict]}"
    if check.skipped:
        yield f"{check.skipped:,} more names were not checked; ask for one with --node."
    yield from check.explanation()


def diagnosis_report(diagnosis: Diagnosis) -> dict[str, Any]:
    report: dict[str, Any] = {
        "ok": diagnosis.ok,
        "first_wrong": diagnosis.first_wrong,
        "first_wrong_value": diagnosis.first_wrong_value,
        "mistake": diagnosis.mistake,
        "also_fits": [fit.mistake for fit in diagnosis.fits[1:]],
        "wrong": diagnosis.wrong,
        "unexplained": diagnosis.unexplained,
        "errors": {name: plain(claim.error) for name, claim in diagnosis.claims.items()},
        "clipped": diagnosis.clipped,
        "cannot_tell": diagnosis.cannot_tell,
        "explanation": list(filter(None, [diagnosis.evidence(), *diagnosis.explanation()])),
    }
    if 0 < sum(value.size for value in diagnosis.telling_values.values()) <= MOST_VARIED:
        report["telling_values"] = {k: plain(v) for k, v in diagnosis.telling_values.items()}
    if not diagnosis.ok:
        report["formulas"] = [line.latex for line in diagnosis.formulas()]
    return report


def error_text(claim: Claim) -> str:
    if not claim.has_right_shape:
        return Phrase("wrong shape")
    return Phrase("relative error {error}", error=format_number(claim.error, 2))


def diagnosis_lines(diagnosis: Diagnosis) -> Iterator[str]:
    width = max(map(len, diagnosis.claims)) + 2
    for name, claim in diagnosis.claims.items():
        verdict = "right" if claim.is_right else "clipped" if diagnosis.clipped else "WRONG"
        yield f"{name:{width}}{verdict:{7 if diagnosis.clipped else 5}}  {error_text(claim)}"
    yield ""
    if diagnosis.ok or diagnosis.clipped:
        yield from diagnosis.explanation()
        return
    yield f"First wrong, in backward order: {diagnosis.first_wrong}. {diagnosis.evidence()}"
    yield f"Likely mistake: {diagnosis.mistake}"
    yield from (f"  {line}" for line in diagnosis.explanation())
    if others := [fit.mistake for fit in diagnosis.fits[1:]]:
        yield f"These also reproduce it: {', '.join(others)}"
    if formulas := diagnosis.formulas():
        yield "The right formula:"
        yield from (f"  {line.text}" for line in formulas)
        yield from (f"  where {line.text}" for line in diagnosis.meanings())
