//! Maximum bipartite matching, by augmenting paths.

/// Gives as many as possible of `count` items a partner of their own, out of `others`.
/// `choices` lists the partners that an item accepts, the best first.
pub(crate) fn matching(count: usize, others: usize, choices: impl Fn(usize) -> Vec<usize>) -> Vec<Option<usize>> {
    fn augment(who: usize, choices: &[Vec<usize>], partners: &mut [Option<usize>], tried: &mut [bool]) -> bool {
        let free = choices[who].iter().find(|&&at| !partners.contains(&Some(at)));
        let mut taken = choices[who].iter().filter(|&&at| {
            let holder = partners.iter().position(|&partner| partner == Some(at));
            !std::mem::replace(&mut tried[at], true)
                && holder.is_some_and(|holder| augment(holder, choices, partners, tried))
        });
        let Some(&at) = free.or_else(|| taken.next()) else { return false };
        partners[who] = Some(at);
        true
    }
    let (choices, mut partners): (Vec<_>, _) = ((0..count).map(choices).collect(), vec![None; count]);
    let mut tried = vec![false; others];
    for who in 0..count {
        tried.fill(false);
        augment(who, &choices, &mut partners, &mut tried);
    }
    partners
}
