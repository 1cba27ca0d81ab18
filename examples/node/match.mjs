// Plays a whole match: this program in seat 0, and the engine's bots in the others.
//
//     node examples/node/match.mjs [VARIANT [SEED [COMMAND THAT STARTS THE ENGINE...]]]
import { Engine } from "./client.mjs";

const ME = 0;
const [variant = "carousel", seed = "1", ...command] = process.argv.slice(2);

/** Lays what the hint would lay, and otherwise takes the first legal action. It knows no rule of any variant. */
async function choose(engine, game) {
  const { cards } = await engine.call("hint_move", { game, seat: ME });
  if (cards.length > 0) return { cards };
  const [first] = await engine.call("actions", { game, seat: ME });
  return first;
}

async function report(engine, { game, totals }, deal) {
  const events = await engine.call("events", { game, seat: ME, deal });
  const { hand } = await engine.call("view", { game, seat: ME, deal });
  const { move, detail } = events.findLast((event) => event.kind === "ended");
  console.log(`Deal ${deal + 1}: ${detail} after ${move} moves, holding ${hand.join(" ") || "nothing"}; totals ${totals}`);
}

/** What a server does to keep a match across a restart. */
async function reopen(engine, game) {
  const save = await engine.call("save", { game });
  await engine.call("close", { game });
  return engine.call("load", { save });
}

async function playMatch(engine) {
  let status = await engine.call("create", { variant, players: 3, seed: Number(seed), match: true });
  while (!status.is_over) {
    const { game, deal, to_move: seat } = status;
    ({ status } =
      seat === ME
        ? await engine.call("apply", { game, seat, move: await choose(engine, game) })
        : await engine.call("bot_move", { game, seat, bot: "greedy" }));
    if (status.is_over || status.deal !== deal) {
      await report(engine, status, deal);
      status = await reopen(engine, game);
    }
  }
  console.log(`Final scores ${status.result.scores}; won by seat ${status.result.winners.join(" and ")}`);
}

const engine = new Engine(command.length > 0 ? command : undefined);
try {
  await playMatch(engine);
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
} finally {
  await engine.close();
}
