"""How much of the old table survives a play."""


def kept(table_before, table_after):
    """Count the most old melds that each lie, declarations unchanged, within a new meld of their own."""
    old_melds = [set(meld.split()) for meld in table_before]
    new_melds = [set(meld.split()) for meld in table_after]
    guests = {}

    # Bipartite matching by augmenting paths: duplicate cards let one old meld fit several new ones.
    def find_host(old_meld, tried):
        for host, new_meld in enumerate(new_melds):
            if host not in tried and old_meld <= new_meld:
                tried.add(host)
                if host not in guests or find_host(guests[host], tried):
                    guests[host] = old_meld
                    return True
        return False

    return sum(find_host(old_meld, set()) for old_meld in old_melds)
