// Every call of the header, used well and badly.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "riposte.h"

#define EXPECT(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #condition, riposte_last_error()), exit(1)))
#define OK(call) EXPECT((call) == RIPOSTE_STATUS_OK)
#define FAILS(call, status, cause) EXPECT((call) == RIPOSTE_STATUS_##status && strstr(riposte_last_error(), cause))

static const char *const MAIN =
    "include: [parts/moves.yaml]\n"
    "actions: {vanish: {takes: 2}}\n"
    "characters:\n"
    "  hero: {data: {gold: 3}, attack: cut, hurtboxes: {shield: {}}, parry: {}, counter: {move: cut}}\n"
    "  wraith: {meters: {mist: {max: 9, start: 4}}, vars: {cornered: false}, tree: {seq: [if: cornered, vanish: {data: [1]}, emit: gone]}}\n";

// `user` is the text of the include.
static bool read_file(void *user, const char *path, const uint8_t **bytes, size_t *length) {
    const char *text = !strcmp(path, "main.yaml") ? MAIN : !strcmp(path, "parts/moves.yaml") ? user : NULL;
    *bytes = (const uint8_t *)text;
    *length = text ? strlen(text) : 0;
    return text != NULL;
}

static RiposteContent *load(int damage) {
    char moves[300];
    sprintf(moves,
            "moves:\n  cut: {windup: 2, active: 2, recovery: 5, reach: 1.2, damage: %d, cues: [whoosh, glint]}\n"
            "  dart: {kind: projectile, active: 1, speed: 6, reach: 9, damage: 3}", damage);
    RiposteContent *content;
    OK(riposte_content_load("main.yaml", read_file, moves, &content, NULL));
    return content;
}

// Two heroes who face each other.
static RiposteWorld *duel(uint64_t *a, uint64_t *b) {
    RiposteContent *content = load(10);
    RiposteWorld *world;
    OK(riposte_world_new(content, 0, &world));
    riposte_content_free(content);
    RiposteFighterDef def = riposte_fighter_def("hero");
    OK(riposte_world_spawn(world, &def, a));
    def.at[2] = 1;
    def.facing = 180;
    OK(riposte_world_spawn(world, &def, b));
    return world;
}

static void give(RiposteWorld *world, uint64_t who, uint32_t command, uint32_t button) {
    OK(riposte_world_step(world, &(RiposteInput){.who = who, .command = command, .button = button}, 1));
}

// Steps until the latest frame has an event of that kind.
static const RiposteEvent *await(RiposteWorld *world, RiposteEventKind kind) {
    for (int frames = 0;; frames++) {
        const RiposteEvent *events;
        size_t count;
        OK(riposte_world_events(world, &events, &count));
        for (size_t i = 0; i < count; i++) {
            if (events[i].kind == kind) return &events[i];
        }
        EXPECT(frames < 30);
        OK(riposte_world_step(world, NULL, 0));
    }
}

static RiposteFighter look(RiposteWorld *world, uint64_t who) {
    RiposteFighter fighter;
    OK(riposte_world_fighter(world, who, &fighter));
    return fighter;
}

static uint64_t checksum(RiposteWorld *world) {
    uint64_t answer;
    OK(riposte_world_checksum(world, &answer));
    return answer;
}

static void mistakes_come_with_their_places(void) {
    RiposteContent *content = (RiposteContent *)1;
    RiposteDiagnostics *diagnostics;
    const RiposteDiagnostic *items;
    size_t count;
    FAILS(riposte_content_load("main.yaml", read_file, "moves:\n  cut: {damge: 1}", &content, &diagnostics), BAD_CONTENT, "damge");
    OK(riposte_diagnostics_items(diagnostics, &items, &count));
    EXPECT(!content && count == 1 && items->is_error && items->line == 2 && items->column == 9);
    EXPECT(riposte_text_is(items->file, "parts/moves.yaml") && riposte_text_is(items->help, "did you mean `damage`?"));
    riposte_diagnostics_free(diagnostics);
    FAILS(riposte_content_load("main.yaml", read_file, NULL, &content, NULL), BAD_CONTENT, "parts/moves.yaml");
    FAILS(riposte_content_load("nowhere.yaml", NULL, NULL, &content, NULL), BAD_CONTENT, "nowhere.yaml");
    FAILS(riposte_content_load("\xff", NULL, NULL, &content, NULL), BAD_ARGUMENT, "`path` is not UTF-8");
}

static void events_carry_their_fields(void) {
    uint64_t a, b;
    RiposteWorld *world = duel(&a, &b);
    give(world, b, RIPOSTE_COMMAND_HOLD, RIPOSTE_BUTTON_BLOCK);
    give(world, a, RIPOSTE_COMMAND_PRESS, RIPOSTE_BUTTON_ATTACK);
    const RiposteEvent *it = await(world, RIPOSTE_EVENT_KIND_MOVE_BEGAN);
    EXPECT(it->who == a && it->frame == 1 && it->cue_count == 2 && riposte_text_is(it->cues[1], "glint"));
    EXPECT(look(world, a).phase == RIPOSTE_PHASE_WINDUP && riposte_text_is(look(world, a).move_name, "cut"));
    it = await(world, RIPOSTE_EVENT_KIND_BLOCKED);
    EXPECT(it->who == b && it->other == a && it->item_state == 8 && riposte_text_is(it->hurtbox, "shield"));
    EXPECT(look(world, b).armed_against == a && look(world, b).is_guarding);

    OK(riposte_world_answer_cast(world, b, RIPOSTE_CAST_OBSTACLE));
    give(world, b, RIPOSTE_COMMAND_PRESS, RIPOSTE_BUTTON_COUNTER);
    EXPECT(riposte_text_is(await(world, RIPOSTE_EVENT_KIND_COUNTER_REFUSED)->name, "obstructed"));
    FAILS(riposte_world_stop_at_wall(world, b), WRONG_STATE, "decide");
    OK(riposte_world_disarm_counter(world, b));
    FAILS(riposte_world_answer_cast(world, b, RIPOSTE_CAST_ATTACKER), WRONG_STATE, "not armed");

    OK(riposte_world_set_health(world, a, 4));
    OK(riposte_world_strike(world, a, "cut", (float[]){0, 0, -1}, b));
    it = await(world, RIPOSTE_EVENT_KIND_HIT);
    EXPECT(it->amount == 10 && it->combo == 1 && await(world, RIPOSTE_EVENT_KIND_DIED)->other == b && !look(world, a).is_alive);
    riposte_world_free(world);
}

static void the_game_moves_bodies_and_reports_hits(void) {
    uint64_t a, b;
    size_t count;
    RiposteWorld *world = duel(&a, &b);
    const uint32_t both = RIPOSTE_OWNS_MOVEMENT | RIPOSTE_OWNS_HITS;
    RiposteInput inputs[] = {{.who = a, .command = RIPOSTE_COMMAND_PLAY, .move_name = "dart"},
                             {.who = b, .command = RIPOSTE_COMMAND_WALK, .walk = {1, 0}}};
    FAILS(riposte_world_resolve(world, 0, NULL, 0, NULL, 0), WRONG_STATE, "call `decide` first");
    OK(riposte_world_decide(world, inputs, 2));
    const RiposteFighter *fighters;
    OK(riposte_world_fighters(world, &fighters, &count));
    EXPECT(count == 2 && fighters[1].who == b && fabsf(fighters[1].wish[0] - 0.05f) < 1e-6f);
    RipostePose pose = {.who = b, .position = {5, 0, 5}, .facing = 90, .has_facing = true, .grounded = true};
    FAILS(riposte_world_resolve(world, RIPOSTE_OWNS_HITS, &pose, 1, NULL, 0), BAD_ARGUMENT, "RIPOSTE_OWNS_MOVEMENT");
    OK(riposte_world_resolve(world, both, &pose, 1, NULL, 0));
    EXPECT(look(world, b).position[0] == 5 && look(world, b).facing == 90);

    const RiposteProjectile *shots;
    const RiposteRefusal *refusals;
    OK(riposte_world_projectiles(world, &shots, &count));
    EXPECT(count == 1 && shots->owner == a && shots->velocity[2] == 6);
    RiposteContact contacts[] = {{.attacker = a, .victim = b, .projectile = shots->serial},
                                 {.attacker = b, .victim = a},
                                 {.attacker = b, .victim = a, .has_time = true, .time = 1}};
    OK(riposte_world_decide(world, NULL, 0));
    OK(riposte_world_resolve(world, both, NULL, 0, contacts, 3));
    OK(riposte_world_refusals(world, &refusals, &count));
    EXPECT(count == 2 && refusals[0].index == 1 && refusals[0].reason == RIPOSTE_REFUSED_NOT_ACTIVE);
    EXPECT(refusals[1].reason == RIPOSTE_REFUSED_IN_THE_FUTURE && look(world, b).health == 97);
    riposte_world_free(world);
}

static void time_is_blended_scaled_and_dropped(void) {
    uint64_t a, b;
    size_t count;
    double dropped;
    const RipostePose *poses;
    RiposteWorld *world = duel(&a, &b);
    OK(riposte_world_teleport(world, b, (float[]){9, 0, 0}, 0));
    OK(riposte_world_set_time_scale(world, a, 2));
    RiposteInput walk = {.who = a, .command = RIPOSTE_COMMAND_WALK, .walk = {0, -1}};
    OK(riposte_world_advance(world, 1.5 / 60, &walk, 1, &dropped));
    OK(riposte_world_blended(world, &poses, &count));
    EXPECT(dropped == 0 && count == 2 && fabsf(poses[0].position[2] + 0.05f) < 1e-4f && poses[1].position[0] == 9);
    OK(riposte_world_set_target(world, a, b));
    OK(riposte_world_advance(world, 2, &(RiposteInput){.who = a, .command = RIPOSTE_COMMAND_FACE_TARGET}, 1, &dropped));
    EXPECT(fabs(dropped - 1.5) < 1e-6 && look(world, a).facing > 60);
    riposte_world_free(world);
}

static void vars_start_actions_and_the_game_ends_them(void) {
    uint64_t a, b, wraith;
    double value;
    RiposteWorld *world = duel(&a, &b);
    RiposteFighterDef def = riposte_fighter_def("wraith");
    def.at[0] = 5;
    OK(riposte_world_spawn(world, &def, &wraith));
    FAILS(riposte_world_finish_action(world, wraith, "vanish", true), NO_SUCH_NAME, "vanish");
    FAILS(riposte_world_var(world, wraith, "bored", &value), NO_SUCH_NAME, "bored");
    FAILS(riposte_world_step(world, &(RiposteInput){.who = wraith}, 1), WRONG_STATE, "driven by its tree");
    const RiposteMeter *meters;
    size_t meter_count;
    OK(riposte_world_meters(world, wraith, &meters, &meter_count));
    EXPECT(meter_count == 1 && riposte_text_is(meters[0].name, "mist") && meters[0].value == 4 && meters[0].max == 9);
    FAILS(riposte_world_step(world, &(RiposteInput){.who = wraith, .command = RIPOSTE_COMMAND_HOLD_BLOCK}, 1), NULL, "`move_name`");
    OK(riposte_world_set_var(world, wraith, "cornered", 1));
    OK(riposte_world_var(world, wraith, "cornered", &value));
    EXPECT(value == 1 && riposte_text_is(await(world, RIPOSTE_EVENT_KIND_ACTION_BEGAN)->name, "vanish"));
    OK(riposte_world_finish_action(world, wraith, "vanish", true));
    EXPECT(await(world, RIPOSTE_EVENT_KIND_SIGNAL)->frame == 1);
    riposte_world_free(world);
}

static void snapshots_rewind_and_reloads_change_the_fight(void) {
    uint64_t a, b, fingerprints[2];
    RiposteWorld *world = duel(&a, &b);
    RiposteContent *same = load(10), *edited = load(25);
    RiposteSnapshot *snapshot, *stored;
    OK(riposte_snapshot_new(world, &snapshot));
    give(world, a, RIPOSTE_COMMAND_PRESS, RIPOSTE_BUTTON_ATTACK);
    OK(riposte_world_save(world, snapshot));
    const uint64_t saved = checksum(world), key = await(world, RIPOSTE_EVENT_KIND_HIT)->key;

    const uint8_t *bytes;
    size_t count;
    OK(riposte_snapshot_bytes(snapshot, &bytes, &count));
    FAILS(riposte_snapshot_from_bytes(bytes, count - 1, same, &stored), BAD_SNAPSHOT, "truncated");
    OK(riposte_snapshot_from_bytes(bytes, count, edited, &stored));
    bool was_same[2];
    OK(riposte_snapshot_was_saved_with(stored, same, &was_same[0]));
    OK(riposte_snapshot_was_saved_with(stored, edited, &was_same[1]));
    EXPECT(was_same[0] && !was_same[1]);
    OK(riposte_world_restore(world, stored));
    EXPECT(checksum(world) == saved && await(world, RIPOSTE_EVENT_KIND_HIT)->key == key);

    OK(riposte_world_restore(world, snapshot));
    OK(riposte_world_reload(world, edited));
    EXPECT(await(world, RIPOSTE_EVENT_KIND_HIT)->amount == 25);
    OK(riposte_world_restore(world, snapshot));
    EXPECT(await(world, RIPOSTE_EVENT_KIND_HIT)->amount == 25);
    OK(riposte_content_fingerprint(same, &fingerprints[0]));
    OK(riposte_content_fingerprint(edited, &fingerprints[1]));
    EXPECT(fingerprints[0] != fingerprints[1]);
    riposte_snapshot_free(snapshot);
    riposte_snapshot_free(stored);
    riposte_content_free(same);
    riposte_content_free(edited);
    riposte_world_free(world);
}

static void bad_calls_change_nothing(void) {
    uint64_t a, b, c;
    RiposteFighter fighter;
    RiposteWorld *world = duel(&a, &b);
    RiposteFighterDef def = riposte_fighter_def("hero");
    OK(riposte_world_despawn(world, b));
    OK(riposte_world_spawn(world, &def, &c));
    const uint64_t before = checksum(world);

    FAILS(riposte_world_fighter(world, b, &fighter), NO_SUCH_FIGHTER, "despawned");
    FAILS(riposte_world_despawn(world, b), NO_SUCH_FIGHTER, "despawned");
    FAILS(riposte_world_set_target(world, a, b), NO_SUCH_FIGHTER, "despawned");
    FAILS(riposte_world_set_health(world, 0, 1), NO_SUCH_FIGHTER, "no fighter");
    FAILS(riposte_world_step(world, &(RiposteInput){.who = UINT64_MAX}, 1), NO_SUCH_FIGHTER, "no fighter");
    FAILS(riposte_world_step(world, &(RiposteInput){.who = a, .command = 99}, 1), BAD_ARGUMENT, "`command`");
    FAILS(riposte_world_step(world, &(RiposteInput){.who = a, .button = 4}, 1), BAD_ARGUMENT, "`button`");
    FAILS(riposte_world_step(world, &(RiposteInput){.who = a, .after = -1}, 1), BAD_ARGUMENT, "`after`");
    FAILS(riposte_world_step(world, &(RiposteInput){.who = a}, (size_t)-1), BAD_ARGUMENT, "negative");
    FAILS(riposte_world_advance(world, NAN, NULL, 0, NULL), BAD_ARGUMENT, "`elapsed`");
    FAILS(riposte_world_teleport(world, a, (float[]){INFINITY, 0, 0}, 0), BAD_ARGUMENT, "position");
    FAILS(riposte_world_step(world, &(RiposteInput){.who = a, .command = RIPOSTE_COMMAND_PLAY}, 1), NULL, "`move_name`");
    FAILS(riposte_world_step(world, NULL, 1), NULL, "`inputs`");
    FAILS(riposte_world_spawn(world, &def, NULL), NULL, "`who`");
    FAILS(riposte_world_spawn(world, NULL, &c), NULL, "`def`");
    FAILS(riposte_world_teleport(world, a, NULL, 0), NULL, "`position`");
    FAILS(riposte_world_set_var(world, a, NULL, 0), NULL, "`name`");
    FAILS(riposte_world_events(world, NULL, NULL), NULL, "`items`");
    FAILS(riposte_world_reload(world, NULL), NULL, "`content`");
    FAILS(riposte_world_restore(world, NULL), NULL, "`snapshot`");
    def.character = NULL;
    FAILS(riposte_world_spawn(world, &def, &c), NULL, "`character`");
    def.character = "nobody";
    FAILS(riposte_world_spawn(world, &def, &c), NO_SUCH_NAME, "`nobody`");
    EXPECT(checksum(world) == before);
    riposte_world_free(world);
}

static void a_puppet_is_blocked_and_the_game_changes_the_damage(void) {
    uint64_t a, b, puppet;
    uint32_t frames;
    size_t count;
    RiposteWorld *world = duel(&a, &b);
    OK(riposte_world_despawn(world, a));
    RiposteFighterDef def = riposte_fighter_def("hero");
    def.is_puppet = true;
    def.team = "blue";
    OK(riposte_world_spawn(world, &def, &puppet));
    OK(riposte_world_record(world, 5));
    RiposteInput inputs[] = {{.who = puppet, .command = RIPOSTE_COMMAND_REPORT_POSE, .position = {0, 0, 0.1f}, .is_on = true},
                             {.who = puppet, .command = RIPOSTE_COMMAND_REPORT_ATTACK, .move_name = "cut"},
                             {.who = puppet, .command = RIPOSTE_COMMAND_REPORT_CONTACT, .victim = b},
                             {.who = puppet, .command = RIPOSTE_COMMAND_REPORT_LANDS_IN, .lands_in = -1}};
    OK(riposte_world_check_input(world, inputs));
    FAILS(riposte_world_pace(world, 0.02, inputs, 4, &frames, NULL), BAD_ARGUMENT, "inputs[3]: `lands_in`");
    OK(riposte_world_pace(world, 0.02, inputs, 3, &frames, NULL));
    EXPECT(frames == 1);
    OK(riposte_world_decide(world, NULL, 0));
    const RiposteVolume *volumes;
    OK(riposte_world_volumes(world, &volumes, &count));
    EXPECT(count == 1 && volumes->owner == puppet && volumes->to[2] > 1);
    RipostePose poses[] = {{.who = b, .position = {0, 0, 1}, .grounded = true}, {.who = a}};
    FAILS(riposte_world_check_pose(world, &poses[1]), NO_SUCH_FIGHTER, "despawned");
    FAILS(riposte_world_judge(world, RIPOSTE_OWNS_MOVEMENT, poses, 2, NULL, 0), NO_SUCH_FIGHTER, "poses[1]");
    OK(riposte_world_judge(world, RIPOSTE_OWNS_MOVEMENT, poses, 1, NULL, 0));

    RiposteJudgedContact *contacts;
    OK(riposte_world_contacts(world, &contacts, &count));
    EXPECT(count == 1 && contacts->by == puppet && contacts->damage == 10 && riposte_text_is(contacts->tags[0], "melee"));
    contacts->verdict = 7;
    FAILS(riposte_world_apply(world), BAD_ARGUMENT, "contacts[0]");
    contacts->verdict = RIPOSTE_VERDICT_HIT;
    contacts->damage = 4;
    OK(riposte_world_hurt(world, b, 1, 0));
    OK(riposte_world_apply(world));
    EXPECT(look(world, b).health == 95 && look(world, puppet).is_puppet && riposte_text_is(look(world, puppet).team, "blue"));
    const RiposteEvent *hit = await(world, RIPOSTE_EVENT_KIND_HIT);
    EXPECT(riposte_text_is(hit->kind_name, "hit") && hit->size == offsetof(RiposteEvent, reserved));

    const uint8_t *bytes;
    OK(riposte_world_recording(world, &bytes, &count));
    EXPECT(count > 8 && !memcmp(bytes, "RIPOSTEr", 8));
    riposte_world_free(world);
}

static void content_describes_itself(void) {
    size_t count;
    RiposteText json;
    const RiposteText *names;
    const RiposteFrameData *moves;
    RiposteContent *content = load(10);
    EXPECT(riposte_version() == RIPOSTE_VERSION);
    OK(riposte_content_characters(content, &names, &count));
    EXPECT(count == 2 && riposte_text_is(names[1], "wraith"));
    OK(riposte_content_frame_data(content, &moves, &count));
    EXPECT(count == 2 && moves->startup == 3 && moves->on_hit == -6 && moves->is_blockable);
    OK(riposte_content_character_data(content, "hero", &json));
    EXPECT(riposte_text_is(json, "{\"gold\":3}"));
    OK(riposte_content_move_data(content, "cut", &json));
    EXPECT(riposte_text_is(json, "null"));
    FAILS(riposte_content_move_data(content, "dance", &json), NO_SUCH_NAME, "dance");
    riposte_content_free(content);
}

static void a_game_steers_watches_and_rewinds(void) {
    uint64_t a, b, wraith, frame;
    size_t count;
    RiposteText why;
    RiposteSnapshot *snapshot;
    RiposteWorld *world = duel(&a, &b);
    RiposteArena arena = {.radius = 9, .pillars = &(RipostePillar){{5, 0, 5}, 1}, .pillar_count = 1};
    OK(riposte_world_set_arena(world, &arena));
    OK(riposte_world_arena(world, &arena));
    EXPECT(arena.radius == 9 && arena.pillar_count == 1 && arena.pillars->at[2] == 5);
    OK(riposte_snapshot_new(world, &snapshot));
    FAILS(riposte_world_spawn(world, &(RiposteFighterDef){.character = "wraith"}, &wraith), BAD_ARGUMENT, "riposte_fighter_def");
    RiposteFighterDef def = riposte_fighter_def("wraith");
    def.vars = &(RiposteVar){"cornered", 1};
    def.var_count = 1;
    def.at[0] = 3;
    OK(riposte_world_spawn(world, &def, &wraith));
    OK(riposte_world_watch(world, wraith, true));
    OK(riposte_world_set_path(world, wraith, &(RipostePath){.corner = {1, 0, 1}, .length = 4}));
    OK(riposte_world_step(world, &(RiposteInput){.who = a, .command = RIPOSTE_COMMAND_PLAY, .move_name = "dart"}, 1));
    EXPECT(look(world, wraith).target == a);
    OK(riposte_world_set_auto_target(world, wraith, false));
    EXPECT(look(world, wraith).target == 0);
    OK(riposte_world_why(world, wraith, false, &why));
    EXPECT(!strncmp(why.data, "took ", 5));
    OK(riposte_world_why(world, wraith, true, &why));
    EXPECT(why.data[0] == '{');

    const RiposteAction *actions;
    OK(riposte_world_actions(world, wraith, &actions, &count));
    EXPECT(count == 1 && riposte_text_is(actions->name, "vanish") && riposte_text_is(actions->data, "[1]"));
    OK(riposte_world_end_projectile(world, a, 1));
    FAILS(riposte_world_end_projectile(world, a, 1), BAD_ARGUMENT, "projectile");

    const uint64_t *ended;
    OK(riposte_world_restore(world, snapshot));
    OK(riposte_world_ended_by_restore(world, &ended, &count));
    OK(riposte_snapshot_frame(snapshot, &frame));
    EXPECT(count == 1 && *ended == wraith && frame == 0);

    // A contact from just before the world began is refused, and is no error.
    OK(riposte_world_decide(world, NULL, 0));
    OK(riposte_world_resolve(world, RIPOSTE_OWNS_HITS, NULL, 0, &(RiposteContact){a, b, 0, true, -0.001}, 1));
    riposte_snapshot_free(snapshot);
    riposte_world_free(world);
}

int main(void) {
    a_puppet_is_blocked_and_the_game_changes_the_damage();
    content_describes_itself();
    a_game_steers_watches_and_rewinds();
    mistakes_come_with_their_places();
    events_carry_their_fields();
    the_game_moves_bodies_and_reports_hits();
    time_is_blended_scaled_and_dropped();
    vars_start_actions_and_the_game_ends_them();
    snapshots_rewind_and_reloads_change_the_fight();
    bad_calls_change_nothing();
    return 0;
}
