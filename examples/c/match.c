/* Plays a match of two deals between bots, and prints its scores. Usage: match [VARIANT [SEED]]
 *
 * A real program would use a JSON library. This one only looks for a member by its name.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "remeld.h"

enum { PLAYERS = 3 };

/* The result, which the caller frees; or NULL, once the error has been shown. */
static char *call(RemeldEngine *engine, const char *method, const char *params) {
    char *reply;
    if (remeld_call(engine, method, params, &reply) == 0) return reply;
    fprintf(stderr, "%s failed: %s\n", method, reply);
    remeld_text_free(reply);
    return NULL;
}

/* What follows the first `key` in `json`, which must have it. */
static char *after(char *json, const char *key) { return strstr(json, key) + strlen(key); }

static void print_scores(char *status) {
    char *next = after(status, "\"scores\":");
    for (int seat = 0; seat < PLAYERS; seat++) printf("seat %d scores %ld\n", seat, strtol(next + 1, &next, 10));
}

static int play(RemeldEngine *engine, const char *variant, unsigned long long seed) {
    char params[250];
    snprintf(params, sizeof params,
             "{\"variant\": \"%.100s\", \"players\": %d, \"seed\": %llu, \"match\": true, \"options\": {\"match_deals\": 2}}",
             variant, PLAYERS, seed);
    char *reply = call(engine, "create", params);
    if (!reply) return EXIT_FAILURE;
    snprintf(params, sizeof params, "{\"game\": %ld, \"bot\": \"greedy\"}", atol(after(reply, "\"game\":")));

    while (!strstr(reply, "\"is_over\":true")) {
        remeld_text_free(reply);
        if (!(reply = call(engine, "bot_move", params))) return EXIT_FAILURE;
        char *move = after(reply, "\"move\":");
        printf("seat %ld: %.*s\n", atol(after(reply, "\"seat\":")), (int)strcspn(move, "}") + 1, move);
    }
    print_scores(reply);
    remeld_text_free(reply);
    return EXIT_SUCCESS;
}

int main(int count, char **arguments) {
    RemeldEngine *engine = remeld_engine_new();
    int status = play(engine, count > 1 ? arguments[1] : "rummikub", count > 2 ? strtoull(arguments[2], NULL, 10) : 7);
    remeld_engine_free(engine);
    return status;
}
