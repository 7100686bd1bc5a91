use crate::support::*;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

const REFERENCE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/target/tools/problemtools/support/default_validator");

/// Both validators' verdicts for each triple of flags, answer and output.
fn both_validators(trials: &[(String, String, String)]) -> Vec<(String, &'static str)> {
    let folder = Folder::new().with("problem.yaml", "").with("feedback/.keep", "");
    let theirs = trials.iter().enumerate().map(|(index, (flags, answer, output))| {
        let case = format!("data/secret/{index:04}");
        folder.write(&format!("{case}.in"), output);
        folder.write(&format!("{case}.ans"), answer);
        folder.write(&format!("{case}.yaml"), format!("output_validator_flags: '{flags}'"));
        let mut reference = folder.program(REFERENCE);
        reference
            .args([&format!("{case}.in"), &format!("{case}.ans"), "feedback/"])
            .args(flags.split_whitespace());
        match Ran::of(
            reference.stdin(std::fs::File::open(folder.path(&format!("{case}.in"))).unwrap()),
        )
        .code
        {
            Some(42) => "AC",
            Some(43) => "WA",
            other => panic!("the reference gave {other:?}"),
        }
    });
    let theirs: Vec<_> = theirs.collect();
    folder.judge("-c cat -t 1").verdicts().split(' ').map(String::from).zip(theirs).collect()
}

#[test]
fn the_default_validator_agrees_with_the_reference() {
    if !has(REFERENCE) {
        return;
    }
    const FAMILIES: &[&[&str]] = &[
        &["yes", "YES", "Yes", "no", "é", "É"],
        &["1", "1.0", "1.", "+1", "1e0", "1E0", "1.1", "0.9", "1.10000001", "01", "1,0"],
        &["0", "-0", ".1", "-.1", "1e-999", "0.1000001", "."],
        &["100", "110", "90", "111", "90.5", "1e2", "100.1"],
        &["inf", "INF", "nan", "NaN", "1e999", "2e999", "1"],
    ];
    const GAPS: &[&str] = &[" ", "\n", "\r\n", "\t", "\x0b", "\x0c", "  ", " \n"];
    const TOLERANCES: &[&str] = &[
        "",
        "float_tolerance 0.1",
        "float_absolute_tolerance 0.1",
        "float_relative_tolerance 0.1",
        "float_tolerance 0",
    ];
    let piece = (0..FAMILIES.len(), [0..99usize, 0..99], [0..99usize, 0..99], 0..6u8);
    let trial =
        (prop::collection::vec(piece, 0..4), 0..TOLERANCES.len(), any::<[bool; 2]>(), 0..8u8)
            .prop_map(|(pieces, tolerance, strict, end)| {
                let text = |side: usize| {
                    let piece =
                        |(family, tokens, gaps, change): &(usize, [usize; 2], [usize; 2], u8)| {
                            let (token, gap) = (
                                tokens[side * usize::from(*change < 3)],
                                gaps[side * usize::from(*change == 5)],
                            );
                            [
                                FAMILIES[*family][token % FAMILIES[*family].len()],
                                GAPS[gap % GAPS.len()],
                            ]
                            .concat()
                        };
                    pieces.iter().map(piece).collect::<String>()
                };
                let output = match end {
                    0 => text(1).trim_end().into(),
                    1 => text(1) + "1",
                    2 => format!(" {}", text(1)),
                    _ => text(1),
                };
                let flags = ["case_sensitive ", "space_change_sensitive "]
                    .iter()
                    .zip(strict)
                    .filter(|flag| flag.1)
                    .map(|flag| *flag.0);
                (flags.chain([TOLERANCES[tolerance]]).collect(), text(0), output)
            });
    let mut runner = TestRunner::deterministic();
    let trials: Vec<_> =
        (0..1500).map(|_| trial.new_tree(&mut runner).unwrap().current()).collect();
    let verdicts = both_validators(&trials);
    assert_eq!(verdicts.len(), trials.len());
    assert!((300..1200).contains(&verdicts.iter().filter(|(ours, _)| ours == "AC").count()));
    for (trial, (ours, theirs)) in trials.iter().zip(verdicts) {
        assert_eq!(ours, theirs, "{trial:?}");
    }
    // The reference takes these for numbers, although the format does not.
    let lax = [("16", "0x10"), ("1", "1e"), ("1", "1\0x")]
        .map(|(answer, output)| ("float_tolerance 0.1".into(), answer.into(), output.into()));
    assert_eq!(both_validators(&lax), vec![("WA".to_owned(), "AC"); 3]);
}
