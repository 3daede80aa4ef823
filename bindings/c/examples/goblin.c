// A knight holds attack, and the goblin counters its third hit: the encounter `third_hit`, from a game loop at 144 Hz.
// It takes the path of elite_goblin.yaml.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "riposte.h"

static void check(RiposteStatus status) {
    if (status != RIPOSTE_STATUS_OK) {
        fprintf(stderr, "%s\n", riposte_last_error());
        exit(1);
    }
}

int main(int argc, char **argv) {
    RiposteContent *content;
    RiposteWorld *world;
    check(riposte_content_load(argc > 1 ? argv[1] : "elite_goblin.yaml", NULL, NULL, &content, NULL));
    check(riposte_world_new(content, 0, &world));
    riposte_content_free(content);

    // To get the checksum of `riposte run`, do as it does: simulate actions, spawn in name order, and name the teams.
    check(riposte_world_simulate_actions(world));
    uint64_t goblin, knight;
    RiposteFighterDef def = riposte_fighter_def("elite_goblin");
    def.team = "goblins";
    def.at[2] = 1.4f;
    def.facing = 180;
    check(riposte_world_spawn(world, &def, &goblin));
    def = riposte_fighter_def("knight");
    def.team = "player";
    def.is_player = true;
    check(riposte_world_spawn(world, &def, &knight));

    const double elapsed = 1.0 / 144;
    uint64_t frame = 0;
    for (int tick = 0; frame < 150; tick++) {
        // The button goes down at once, and comes up at 1.76 s.
        RiposteInput input = {.who = knight, .button = RIPOSTE_BUTTON_ATTACK};
        input.command = tick == 0 ? RIPOSTE_COMMAND_HOLD : RIPOSTE_COMMAND_RELEASE;
        check(riposte_world_advance(world, elapsed, &input, tick == 0 || tick == 253, NULL));

        const RiposteEvent *events;
        size_t count;
        check(riposte_world_events(world, &events, &count));
        for (const RiposteEvent *event = events; event < events + count; event++) {
            const char *verb = event->kind == RIPOSTE_EVENT_KIND_BLOCKED     ? "blocks"
                               : event->kind == RIPOSTE_EVENT_KIND_COUNTERED ? "counters with"
                               : event->kind == RIPOSTE_EVENT_KIND_HIT       ? "is hit by"
                                                                             : NULL;
            if (verb) {
                const char *who = event->who == goblin ? "goblin" : "knight";
                printf("%3" PRIu64 " the %s %s %.*s\n", event->frame, who, verb, (int)event->name.length, event->name.data);
            }
        }
        // A game would now draw each pose of `riposte_world_blended`.
        check(riposte_world_frame(world, &frame));
    }

    uint64_t checksum;
    check(riposte_world_checksum(world, &checksum));
    printf("checksum %016" PRIx64 "\n", checksum);
    riposte_world_free(world);
    return 0;
}
