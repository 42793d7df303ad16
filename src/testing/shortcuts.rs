use super::choices::Choices;
use super::game::Pair;
use crate::random::Random;

#[test]
fn shortcuts_change_no_request_no_report_and_no_save() {
    let (mut most_preloaded, mut most_inputs) = (0, 0);
    for seed in 0..400 {
        let mut random = Random(seed);
        let bytes: Vec<_> = (0..120).map(|_| random.word() as u8).collect();
        println!("seed {seed}: {}", Choices::new(&bytes).file());
        let mut pair = Pair::new(|| Choices::new(&bytes).tree(), seed, [5, 20][seed as usize % 2]);
        (0..40).for_each(|_| pair.tick());
        let plan = pair.games[0].agent.plan();
        (most_preloaded, most_inputs) = (most_preloaded.max(plan.preloaded), most_inputs.max(plan.inputs.len()));
    }
    assert!(most_preloaded == 64 && most_inputs > 70, "too little was tried: {most_preloaded}, {most_inputs}");
}
