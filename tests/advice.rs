//! Advice and reviews through the crate's public interface.

use std::sync::Arc;

use remeld::{Action, Adviser, Bot, Match, Ruleset, Strategy};

#[test]
fn a_review_finds_where_a_player_drew_in_place_of_going_out() {
    let ruleset = Arc::new(Ruleset::from_json(include_str!("data/rules/machiavelli.json")).unwrap());
    let (mut game, bot) = (Match::new(ruleset, 7, 0).unwrap(), Bot::from(Strategy::Greedy));
    let mut adviser = Adviser::default();
    (adviser.assume, adviser.samples) = (bot, 30);
    loop {
        match bot.choose(&game.mover()).unwrap() {
            Action::Play(play) if play.cards == game.mover().hand => break,
            action => game.apply(action).unwrap(),
        }
    }
    let (seat, hand, best) = (game.mover().seat, game.mover().hand, adviser.advise(&game.mover()).unwrap().remove(0));
    assert!(matches!(&best.action, Action::Play(play) if play.cards == hand) && best.win.mean == 1.0);

    game.apply(Action::Draw).unwrap();
    let lapses = adviser.review(&[game.game()], &[seat], 100).unwrap();
    let lapse = lapses.iter().find(|lapse| lapse.view().hand == hand).unwrap();
    assert_eq!((&lapse.made.action, &lapse.best), (&Action::Draw, &best));

    adviser.samples = 1;
    assert!(adviser.advise(&game.mover()).is_err());
}
