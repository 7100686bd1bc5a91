//! Words what `audit` has found: the mistakes that the cases miss, the advice, and the time window.

use super::view::{LABEL_WIDTH, View};
use crate::model::{
    AdviceSubject, Audit, Bytes, Counterexample, Millis, MistakeKind, MistakeResults, Survivor,
    TimeWindow, Verdict, counted,
};
use crate::render::text::{LabelledRow, Line, Style, listed};

/// The most gaps that are shown without `-v`.
const MOST_GAPS: usize = 8;
/// The most remarks of one kind that are shown without `-v`.
const MOST_REMARKS: usize = 3;
/// The most limits that are listed without `-v`.
const MOST_LIMITS: usize = 6;
/// The most characters of an input, and of a piece of code, that are shown within a line.
const LONGEST_INPUT: usize = 60;
const LONGEST_CODE: usize = 36;

/// Returns the rows of an audit. `limit` is the problem's time limit.
pub fn rows(audit: &Audit, limit: Option<Millis>, view: View) -> Vec<LabelledRow> {
    let mut rows = Vec::from_iter(
        audit.mistakes.as_ref().map(|results| ("mistakes", mistakes(results, view))),
    );
    rows.push(("limits", vec![unreached(audit.unreached_limits.as_deref(), view)]));
    for (label, about) in [
        ("duplicates", AdviceSubject::Duplicates),
        ("generator", AdviceSubject::Generator),
        ("wrong", AdviceSubject::WrongSolution),
        ("checker", AdviceSubject::Checker),
    ] {
        let mut texts: Vec<_> =
            audit.advice.iter().filter(|it| it.about == about).map(|it| &it.text).collect();
        texts.dedup();
        let lines = at_most(
            texts.into_iter().map(|text| vec![Line::plain(text)]).collect(),
            view.at_most(MOST_REMARKS),
        );
        rows.extend((!lines.is_empty()).then_some((label, lines)));
    }
    rows.extend(audit.time.as_ref().map(|window| ("time", time(window, limit, view))));
    rows
}

/// Returns the sentences that sum an audit up. `is_passed` says that the whole run has passed.
pub fn conclusion(audit: &Audit, is_passed: bool) -> Vec<Line> {
    let mut lines = Vec::new();
    let failures: Vec<_> = audit.gaps().flat_map(|gap| &gap.failure).collect();
    if !failures.is_empty() {
        let mut places: Vec<_> = failures.iter().flat_map(|failure| &failure.saved_as).collect();
        places.sort();
        places.dedup();
        let next = match &places[..] {
            [] if failures.iter().all(|failure| failure.disputed_by.is_some()) => String::new(),
            [] => "; --save adds inputs that catch them".into(),
            [only] => format!("; saved as {only}"),
            [first, ..] => {
                let folder = first.rsplit_once('/').map_or("", |(folder, _)| folder);
                format!("; saved {} in {folder}/", counted(places.len(), "input"))
            }
        };
        let missed = format!("the cases miss {}", counted(failures.len(), "mistake"));
        lines.push(Line::new(Style::Bad, missed).add(Style::Plain, next));
    }
    lines.extend(audit.has_no_fair_limit().then(|| Line::new(Style::Bad, "no time limit is fair")));
    if let Some(results) = audit.mistakes.as_ref().filter(|_| is_passed) {
        let tried =
            format!("{} to {}", counted(results.judged(), "small change"), results.solution);
        let is_open = results.survivors.iter().any(|it| it.failure.is_some() || it.is_unsearched())
            || (results.vouched_by.is_none() && !results.survivors.is_empty());
        lines.push(match is_open {
            true => Line::new(
                Style::Warning,
                format!(
                    "no gap is proved among {tried}, but some that pass every case may be wrong"
                ),
            ),
            false => Line::new(Style::Good, format!("no gap found among {tried}")),
        });
    }
    lines
}

/// Words the count of caught mistakes, each gap, and what else was or was not found.
fn mistakes(results: &MistakeResults, view: View) -> Vec<Line> {
    let changes = counted(results.judged(), "small change");
    let mut lines = vec![Line::plain(format!(
        "the cases catch {} of {changes} to {}",
        results.caught, results.solution
    ))];
    let (mut failing, others): (Vec<_>, Vec<_>) =
        results.survivors.iter().partition(|it| it.failure.is_some());
    failing.sort_by_key(|survivor| !survivor.is_gap());
    lines.extend(at_most(
        failing.into_iter().map(|it| survivor(it, view)).collect(),
        view.rows(MOST_GAPS),
    ));

    let is_unproved = |it: &&Survivor| {
        results.vouched_by.is_none() || it.is_unsearched() || it.has_unproved_failure
    };
    let (unproved, harmless): (Vec<_>, Vec<_>) = others.into_iter().partition(is_unproved);
    if !unproved.is_empty() {
        lines.push(Line::new(
            Style::Warning,
            format!("{} could not be proved wrong or harmless:", counted(unproved.len(), "change")),
        ));
        lines.extend(at_most(
            unproved.into_iter().map(|it| survivor(it, view)).collect(),
            view.rows(MOST_GAPS),
        ));
    }
    if let Some(least) = harmless.iter().map(|survivor| survivor.inputs_tried).min() {
        let text = format!("{} made no difference on {} or more new inputs", harmless.len(), least);
        lines.push(Line::new(
            Style::Dim,
            text + if view.verbose { ":" } else { " (-v lists them)" },
        ));
        lines.extend(
            harmless.into_iter().filter(|_| view.verbose).flat_map(|it| survivor(it, view)),
        );
    }
    let left = results.untried + results.unfinished;
    if left > 0 {
        lines.push(Line::new(
            Style::Warning,
            format!("{left} more did not fit in the time; a longer --for gets to them"),
        ));
    }
    if view.verbose {
        lines.push(Line::new(
            Style::Dim,
            format!("{} did not compile, or compiled to the same program", results.discarded),
        ));
        lines.extend(
            results
                .vouched_by
                .iter()
                .map(|words| Line::new(Style::Dim, format!("new inputs are valid by {words}"))),
        );
    }
    lines
}

/// Words a mistake that passes every case, on one line if that fits.
fn survivor(survivor: &Survivor, view: View) -> Vec<Line> {
    let place = format!("{}:{}", survivor.place.file, survivor.place.line);
    let style = if survivor.is_gap() { Style::Bad } else { Style::Bold };
    let start = Line::new(style, place).add(Style::Plain, format!("  {}", change(survivor)));
    let Some(failure) = &survivor.failure else { return vec![start] };
    let (start, end) = (
        start.add(Style::Plain, " passes every case,"),
        format!("but {}", failure_in_words(failure)),
    );
    let mut lines = match start.width() + 1 + end.chars().count() + LABEL_WIDTH <= view.width {
        true => vec![start.add(Style::Plain, format!(" {end}"))],
        false => vec![start, Line::plain(end).indented(2)],
    };
    let dispute = failure
        .disputed_by
        .iter()
        .map(|name| format!("{name} answers that differently too, so it is not saved"));
    lines.extend(dispute.map(|text| Line::new(Style::Warning, text).indented(2)));
    if view.verbose {
        lines.push(Line::new(Style::Dim, survivor.place.text.trim()).indented(2));
        lines.extend(
            failure
                .saved_as
                .iter()
                .map(|place| Line::new(Style::Dim, format!("saved as {place}")).indented(2)),
        );
    }
    lines
}

/// Words a gap in one sentence, without its place.
pub fn gap_text(gap: &Survivor) -> String {
    let failure = gap.failure.as_ref().map(failure_in_words).unwrap_or_default();
    format!("{} passes every case, but {failure}", change(gap))
}

/// Words a change to the source, such as "`<=` to `<`".
fn change(survivor: &Survivor) -> String {
    let code = |text: &str| {
        let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
        format!("`{}`", Line::plain(words).clipped(LONGEST_CODE).text(false))
    };
    match survivor.kind == MistakeKind::DroppedStatement || survivor.after.is_empty() {
        true => format!("leaving out {}", code(&survivor.before)),
        false => format!("{} to {}", code(&survivor.before), code(&survivor.after)),
    }
}

/// Says how a mistake fails and on what, such as `fails on: 1 / 5`.
fn failure_in_words(failure: &Counterexample) -> String {
    let verb = match failure.verdict {
        Verdict::Re => "crashes",
        Verdict::Tle => "is too slow",
        Verdict::Mle => "uses too much memory",
        _ => "fails",
    };
    let lines: Vec<_> = failure.input.text.lines().map(str::trim).collect();
    let text = lines.join(" / ");
    let subject = if failure.is_valid { "" } else { " a guessed input" };
    if !failure.input.cut && text.chars().count() <= LONGEST_INPUT {
        return format!("{verb} on{subject}: {text}");
    }
    let start: String = text.chars().take(LONGEST_INPUT / 2).collect();
    let shape = failure.shape.as_ref().map(|shape| format!(", {shape}")).unwrap_or_default();
    format!("{verb} on{subject}: {start}… ({}{shape})", Bytes(failure.input.bytes))
}

/// Words the limits that no case reaches. `limits` is `None` if they could not be checked.
fn unreached(limits: Option<&[String]>, view: View) -> Line {
    let Some(limits) = limits else {
        return Line::new(Style::Warning, "not checked, as no input.format describes every case");
    };
    Line::plain(match limits {
        [] => "the cases reach every limit of the format".into(),
        [first @ .., last] if (2..=view.at_most(MOST_LIMITS)).contains(&limits.len()) => {
            format!("no case has {}, or {last}", first.join(", "))
        }
        _ => format!("no case has {}", listed(limits, view.at_most(MOST_LIMITS))),
    })
}

/// Words the times of the solutions, and which limits are fair. `limit` is the problem's own.
fn time(window: &TimeWindow, limit: Option<Millis>, view: View) -> Vec<Line> {
    let (least, greatest) = (window.least_fair_limit(), window.greatest_fair_limit());
    let mut lines = vec![Line::new(
        if window.has_fair_limit() { Style::Plain } else { Style::Bad },
        time_text(window),
    )];
    let is_open_ended = window.too_slow.as_ref().is_none_or(|run| run.is_lower_bound);
    let fair = match greatest {
        _ if !window.has_fair_limit() => format!(
            "a fair limit would be at least {least} and at most {}",
            greatest.unwrap_or(least)
        ),
        Some(greatest) => format!(
            "a fair limit is {least} to {greatest}{}",
            if is_open_ended { " or more" } else { "" }
        ),
        None => format!("a fair limit is {least} or more"),
    };
    let is_unfair = |limit: &Millis| {
        limit.0 < least.0 || (!is_open_ended && greatest.is_some_and(|most| limit.0 > most.0))
    };
    lines.push(match limit.filter(|limit| window.has_fair_limit() && is_unfair(limit)) {
        Some(limit) => Line::new(Style::Warning, format!("{fair}, but the limit is {limit}")),
        None => Line::plain(fair),
    });
    if view.verbose || !window.has_fair_limit() {
        let runs = [&window.accepted].into_iter().chain(&window.too_slow);
        lines.extend(runs.map(|run| {
            Line::new(Style::Dim, format!("{} takes {} on {}", run.solution, run.time_ms, run.case))
        }));
    }
    lines
}

/// Words the two ends of a time window in one sentence.
pub fn time_text(window: &TimeWindow) -> String {
    let too_slow = match &window.too_slow {
        Some(run) => format!("must fail at least {}", run.time_ms),
        None => "no solution must time out".into(),
    };
    let remark = if window.has_fair_limit() { "" } else { ": too close" };
    format!("accepted at most {}; {too_slow}{remark}", window.accepted.time_ms)
}

/// Joins the first `most` of some items, and counts the others.
fn at_most(mut items: Vec<Vec<Line>>, most: usize) -> Vec<Line> {
    let hidden = items.split_off(items.len().min(most)).len();
    items.extend(
        (hidden > 0)
            .then(|| vec![Line::new(Style::Dim, format!("… {hidden} more (-v shows all)"))]),
    );
    items.concat()
}
