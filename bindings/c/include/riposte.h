// Riposte's C interface. Generated from the Rust source: `RIPOSTE_WRITE_HEADER=1 cargo test` in bindings/c rewrites it.
//
// - A call that does not answer RIPOSTE_STATUS_OK has changed nothing, and a handle that it was to make is null.
// - A null pointer is an error unless the call says otherwise. An empty array, and a handle to be freed, may be null.
//   Any other pointer must be valid: a freed handle cannot be told from a live one.
// - Strings that you pass are UTF-8 with a terminator, and are not kept.
// - An array that a call lends through `items` and `count` belongs to the handle, and lasts until you make the same call
//   on it again or free it.
// - Within one RIPOSTE_VERSION, no struct changes its size: a new field takes its place from `reserved`, and `size` says
//   how far the fields go. A later library may report kinds of event that your header lacks.
// - Lengths are metres, with Y up, Z forward and X to the right. A facing is in degrees: 0 is +Z and 90 is +X.

#ifndef RIPOSTE_H
#define RIPOSTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The game moves the bodies, and gives poses.
#define RIPOSTE_OWNS_MOVEMENT 1

// The game detects hits, and gives contacts.
#define RIPOSTE_OWNS_HITS 2

// It goes up when a compiled caller would break. Until then no struct changes its size or moves a field.
#define RIPOSTE_VERSION 2

// What a call answers. After any but `OK`, `riposte_last_error` names the cause.
enum RiposteStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It worked.
  RIPOSTE_STATUS_OK,
  // A pointer was null.
  RIPOSTE_STATUS_NULL,
  // A number was out of its range, or a string was not UTF-8.
  RIPOSTE_STATUS_BAD_ARGUMENT,
  // The content has mistakes.
  RIPOSTE_STATUS_BAD_CONTENT,
  // The id is 0, or its fighter has been despawned.
  RIPOSTE_STATUS_NO_SUCH_FIGHTER,
  // No character, move, var, hurtbox, tree or running action has that name.
  RIPOSTE_STATUS_NO_SUCH_NAME,
  // The call cannot be made now, or not for this fighter.
  RIPOSTE_STATUS_WRONG_STATE,
  // The snapshot is damaged or newer, or the content lacks one of its characters.
  RIPOSTE_STATUS_BAD_SNAPSHOT,
  // A fault in Riposte. Free the handles that the call was given, and please report it.
  RIPOSTE_STATUS_PANIC,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RiposteStatus RiposteStatus;
#else
typedef uint32_t RiposteStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The kinds of event, as the manual's reference describes them.
enum RiposteEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  RIPOSTE_EVENT_KIND_MOVE_BEGAN,
  RIPOSTE_EVENT_KIND_MOVE_OCCURRED,
  RIPOSTE_EVENT_KIND_MOVE_ENDED,
  RIPOSTE_EVENT_KIND_HIT,
  RIPOSTE_EVENT_KIND_BLOCKED,
  RIPOSTE_EVENT_KIND_PARRIED,
  RIPOSTE_EVENT_KIND_COUNTERED,
  RIPOSTE_EVENT_KIND_COUNTER_REFUSED,
  RIPOSTE_EVENT_KIND_GUARD_RAISED,
  RIPOSTE_EVENT_KIND_GUARD_LOWERED,
  RIPOSTE_EVENT_KIND_PARRY_BEGAN,
  RIPOSTE_EVENT_KIND_REPELLED,
  RIPOSTE_EVENT_KIND_LAUNCHED,
  RIPOSTE_EVENT_KIND_LANDED,
  RIPOSTE_EVENT_KIND_GUARD_BROKEN,
  RIPOSTE_EVENT_KIND_HEALED,
  RIPOSTE_EVENT_KIND_DIED,
  RIPOSTE_EVENT_KIND_SIGNAL,
  RIPOSTE_EVENT_KIND_ACTION_BEGAN,
  RIPOSTE_EVENT_KIND_ACTION_HALTED,
  RIPOSTE_EVENT_KIND_DAMAGED,
  RIPOSTE_EVENT_KIND_HIT_WALL,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RiposteEventKind RiposteEventKind;
#else
typedef uint32_t RiposteEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A part of a move.
enum RipostePhase
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It is in no move.
  RIPOSTE_PHASE_NONE,
  // Before the move can strike.
  RIPOSTE_PHASE_WINDUP,
  // While it can.
  RIPOSTE_PHASE_ACTIVE,
  // After.
  RIPOSTE_PHASE_RECOVERY,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RipostePhase RipostePhase;
#else
typedef uint32_t RipostePhase;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why a reported contact cannot be.
enum RiposteRefused
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The attacker or the victim is dead or gone.
  RIPOSTE_REFUSED_NOBODY_THERE,
  // They are on the same side.
  RIPOSTE_REFUSED_ALLIES,
  // The move was not in its active frames, or the projectile is spent.
  RIPOSTE_REFUSED_NOT_ACTIVE,
  // This swing has already struck that victim.
  RIPOSTE_REFUSED_ALREADY_STRUCK,
  // The victim is invulnerable.
  RIPOSTE_REFUSED_INVULNERABLE,
  // It is stamped more than three frames before the current one.
  RIPOSTE_REFUSED_TOO_OLD,
  // It is stamped after the end of the current frame.
  RIPOSTE_REFUSED_IN_THE_FUTURE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RiposteRefused RiposteRefused;
#else
typedef uint32_t RiposteRefused;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a player does.
enum RiposteCommand
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // `button` is down for one frame.
  RIPOSTE_COMMAND_PRESS,
  // `button` is down until its release.
  RIPOSTE_COMMAND_HOLD,
  // Ends a hold.
  RIPOSTE_COMMAND_RELEASE,
  // Starts the move `move_name`.
  RIPOSTE_COMMAND_PLAY,
  // Walks along `walk` until the next `WALK`. It does not turn the body.
  RIPOSTE_COMMAND_WALK,
  // Turns to `facing`, until the next `FACE` or `FACE_TARGET`.
  RIPOSTE_COMMAND_FACE,
  // Keeps turning to the target.
  RIPOSTE_COMMAND_FACE_TARGET,
  // Presses the block button, to raise the hurtbox that `move_name` names.
  RIPOSTE_COMMAND_PRESS_BLOCK,
  // Holds it in the same way.
  RIPOSTE_COMMAND_HOLD_BLOCK,
  // This and the rest are for a puppet. It is at `position` and `facing`, and stands on something if `is_on`.
  RIPOSTE_COMMAND_REPORT_POSE,
  // It has begun the attack `move_name`, which lands in `lands_in`.
  RIPOSTE_COMMAND_REPORT_ATTACK,
  // Its attack now lands in `lands_in`.
  RIPOSTE_COMMAND_REPORT_LANDS_IN,
  // Its attack has touched `victim`. A report that cannot be is dropped.
  RIPOSTE_COMMAND_REPORT_CONTACT,
  // Its attack is over.
  RIPOSTE_COMMAND_REPORT_ATTACK_ENDED,
  // It stands guard behind the hurtbox that `move_name` names or, if that is null, no longer does.
  RIPOSTE_COMMAND_REPORT_GUARD,
  // Its parry window is open if `is_on`.
  RIPOSTE_COMMAND_REPORT_PARRYING,
  // It cannot be touched if `is_on`.
  RIPOSTE_COMMAND_REPORT_INVULNERABLE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RiposteCommand RiposteCommand;
#else
typedef uint32_t RiposteCommand;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A player's button.
enum RiposteButton
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Tries the counter, then continues or starts the character's `attack`.
  RIPOSTE_BUTTON_ATTACK,
  // Raises the character's first hurtbox.
  RIPOSTE_BUTTON_BLOCK,
  // Opens the parry window.
  RIPOSTE_BUTTON_PARRY,
  // Starts the counter, or reports why not.
  RIPOSTE_BUTTON_COUNTER,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RiposteButton RiposteButton;
#else
typedef uint32_t RiposteButton;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What the counter's forward cast meets first.
enum RiposteCast
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The attacker: the counter may start.
  RIPOSTE_CAST_ATTACKER,
  // Something in the way.
  RIPOSTE_CAST_OBSTACLE,
  // Nothing within `counter.distance`.
  RIPOSTE_CAST_NOTHING,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RiposteCast RiposteCast;
#else
typedef uint32_t RiposteCast;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a contact goes.
enum RiposteVerdict
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It meets the body.
  RIPOSTE_VERDICT_HIT,
  // It meets the hurtbox that is raised, or else the first.
  RIPOSTE_VERDICT_BLOCKED,
  // It is parried.
  RIPOSTE_VERDICT_PARRIED,
  // It is vetoed, and reports nothing.
  RIPOSTE_VERDICT_MISSED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RiposteVerdict RiposteVerdict;
#else
typedef uint32_t RiposteVerdict;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Loaded moves, characters and trees. It never changes, so any number of worlds and threads may share it.
typedef struct RiposteContent RiposteContent;

// The mistakes and warnings of one load.
typedef struct RiposteDiagnostics RiposteDiagnostics;

// All that affects a world's future.
typedef struct RiposteSnapshot RiposteSnapshot;

// Fighters, stepped at 60 Hz. One thread may use it at a time.
typedef struct RiposteWorld RiposteWorld;

// A round column that nothing passes over.
typedef struct RipostePillar {
  // The middle of its foot.
  float at[3];
  // Metres.
  float radius;
} RipostePillar;

// Walls that are centred on the origin, and pillars. All zeros is open ground.
typedef struct RiposteArena {
  // Of a rectangle, along X and Z.
  float lengths[2];
  // Of a round wall, in place of that.
  float radius;
  // At most 64.
  const struct RipostePillar *pillars;
  // How many.
  size_t pillar_count;
} RiposteArena;

// The way to a fighter's `goal`, as your navmesh has it.
typedef struct RipostePath {
  // Where it leads. It is followed only while the fighter's goal is within 1.5 m of this.
  float goal[3];
  // The next corner, or the goal if the way is straight.
  float corner[3];
  // Metres of the whole path, from where the fighter stands.
  float length;
} RipostePath;

// Finds a file's bytes, and answers false if there is none. They are copied before it is called again.
// A path uses `/`, and an include's is already joined to its file's folder. It must not throw or jump out.
typedef bool (*RiposteRead)(void *user, const char *path, const uint8_t **bytes, size_t *length);

// UTF-8 with no terminator: print it with "%.*s". Never null. A name lasts as long as the library is loaded.
typedef struct RiposteText {
  // Its bytes.
  const char *data;
  // How many.
  size_t length;
} RiposteText;

// One mistake or warning. Its texts last as long as its `RiposteDiagnostics`.
typedef struct RiposteDiagnostic {
  // False for a warning.
  bool is_error;
  // The file's path.
  struct RiposteText file;
  // From 1.
  uint32_t line;
  // In characters, from 1.
  uint32_t column;
  // The cause.
  struct RiposteText message;
  // The fix, or empty.
  struct RiposteText help;
  // All of that, with related places, for a log.
  struct RiposteText full;
} RiposteDiagnostic;

// A contact that waits to be applied. The fields from `verdict` on are yours to change. Times are frames.
typedef struct RiposteJudgedContact {
  // The attacker, or 0 for a trap.
  uint64_t by;
  // The defender.
  uint64_t victim;
  // The move.
  struct RiposteText move_name;
  // The hit's tags.
  const struct RiposteText *tags;
  // How many.
  size_t tag_count;
  // Degrees from 0, in front of the defender, to 180, behind.
  float angle;
  // A `RiposteVerdict`.
  uint32_t verdict;
  // Before the `resistance` of a hurtbox.
  double damage;
  // To the defender or, if it is parried, the attacker.
  double posture_damage;
  // Metres.
  double push;
  // Metres a second.
  double launch;
  // After a hit.
  double hitstun;
  // After a block.
  double blockstun;
  // After any contact.
  double hitstop;
  // The stun of a melee attacker, if it is parried.
  double stagger;
  // False is armour.
  bool interrupts;
} RiposteJudgedContact;

// The frame data of one hit of a move, as `riposte frames` has it.
typedef struct RiposteFrameData {
  // The move.
  struct RiposteText move_name;
  // Which of its hits this is, from 1.
  uint32_t hit;
  // The frame on which it first strikes, counting its first as 1.
  int32_t startup;
  // The frames on which it can strike.
  int32_t active;
  // The frames after those, until the move ends.
  int32_t recovery;
  // How many frames sooner than its victim the attacker can act after a hit, if `strikes`.
  int32_t on_hit;
  // The same after a block, if `is_blockable`.
  int32_t on_block;
  // The health that a hit takes.
  float damage;
  // It is an attack.
  bool strikes;
  // It is an attack that can be blocked.
  bool is_blockable;
  // It strikes too soon for a person to react.
  bool too_fast;
} RiposteFrameData;

// Something that happened. A field that its kind does not have is 0 or empty.
typedef struct RiposteEvent {
  // The world frame.
  uint64_t frame;
  // The same when its frame is played again after a rollback, and different for every other event.
  uint64_t key;
  // The fighter concerned. For a contact, the defender.
  uint64_t who;
  // Whoever did it, or a counter's target.
  uint64_t other;
  // What happened.
  RiposteEventKind kind;
  // A move ended early.
  bool interrupted;
  // The move, signal or action; or why a counter was refused.
  struct RiposteText name;
  // What blocked.
  struct RiposteText hurtbox;
  // The move's `cues`.
  const struct RiposteText *cues;
  // How many.
  size_t cue_count;
  // The damage as dealt, or the health gained or lost.
  float amount;
  // The defender's combo count after a contact.
  float combo;
  // For an animator: 2 for a counter, 8 for a block and 9 for a parry.
  uint32_t item_state;
  // For an animator: which counter answers which attack.
  uint32_t substate;
  // The name of its kind, by which to tell one that is newer than your header.
  struct RiposteText kind_name;
  // The bytes before `reserved`. A field past them is one that this library lacks.
  uint32_t size;
  // Room for later fields.
  uint32_t reserved[5];
} RiposteEvent;

// A fighter as it is now.
typedef struct RiposteFighter {
  // Its id.
  uint64_t who;
  // Whom its counter is armed against, or 0.
  uint64_t armed_against;
  // The name of its character.
  struct RiposteText character;
  // The move that it is performing, or empty.
  struct RiposteText move_name;
  // Seconds into that move. It stands still in hit-stop, so an animation can follow it.
  float move_time;
  // The move's phase at the start of the frame.
  RipostePhase phase;
  // Its feet.
  float position[3];
  // Degrees.
  float facing;
  // The metres that it wants to move in this frame. Read it after `riposte_world_decide`.
  float wish[3];
  // Of its body capsule.
  float radius;
  // Of its body capsule.
  float height;
  // Its health.
  float health;
  // Its character's `health`, unless a `set` has changed it.
  float max_health;
  // Its posture damage.
  float posture;
  // Its combo count.
  float combo;
  // The dead stay until they are despawned.
  bool is_alive;
  // In no move, stun or parry, and not launched.
  bool is_free;
  // This frame has melee contacts to look for.
  bool can_strike;
  // In hitstun, or staggered.
  bool in_hitstun;
  // In blockstun.
  bool in_blockstun;
  // Hit-stop holds its clock.
  bool in_hitstop;
  // Off the ground.
  bool is_airborne;
  // It visibly stands guard.
  bool is_guarding;
  // In a parry or its recovery.
  bool is_parrying;
  // In a move that `force_move` began.
  bool is_forced;
  // Its move lets it pass through other bodies in this frame.
  bool passes_through;
  // Input drives it, even if its character has a tree.
  bool is_player;
  // The game's own controller drives it.
  bool is_puppet;
  // Whether `goal` counts.
  bool has_goal;
  // Where its footwork leads in this frame, for `riposte_world_set_path`.
  float goal[3];
  // The part of `wish` that is its own walking. The rest is forced on it.
  float walk[3];
  // `move_time` for drawing, as `riposte_world_blended` gives poses.
  float blended_move_time;
  // Whom it fights, or 0.
  uint64_t target;
  // Its team, or empty.
  struct RiposteText team;
  // The bytes before `reserved`. A field past them is one that this library lacks.
  uint32_t size;
  // The posture damage that breaks its guard, or 0.
  float max_posture;
  // Room for later fields.
  uint32_t reserved[4];
} RiposteFighter;

// One of a fighter's meters.
typedef struct RiposteMeter {
  // Its name, with which it is set as a var is.
  struct RiposteText name;
  // From 0 to `max`.
  double value;
  // The most that it holds.
  double max;
} RiposteMeter;

// Where a fighter is.
typedef struct RipostePose {
  // The fighter.
  uint64_t who;
  // Its feet.
  float position[3];
  // Degrees.
  float facing;
  // Whether `facing` counts. If not, the fighter keeps the facing that it chose.
  bool has_facing;
  // Whether it stands on something.
  bool grounded;
} RipostePose;

// A projectile in flight.
typedef struct RiposteProjectile {
  // Who shot it.
  uint64_t owner;
  // With `owner`, it tells this projectile from every other.
  uint32_t serial;
  // The move that shot it.
  struct RiposteText move_name;
  // Its centre.
  float position[3];
  // Metres a second.
  float velocity[3];
  // Half the move's `width`.
  float radius;
} RiposteProjectile;

// A melee volume that can strike in the current frame, as a capsule.
typedef struct RiposteVolume {
  // Whose it is.
  uint64_t owner;
  // The move.
  struct RiposteText move_name;
  // The centre of one end.
  float from[3];
  // Of the other.
  float to[3];
  // Metres.
  float radius;
} RiposteVolume;

// A declared action that a fighter's tree is running.
typedef struct RiposteAction {
  // Its name.
  struct RiposteText name;
  // The world frame on which it began.
  uint64_t began;
  // The `data` of the call, as JSON. It lasts as long as the array.
  struct RiposteText data;
} RiposteAction;

// A command for a fighter that no tree drives. Fields that the command does not use are not read.
typedef struct RiposteInput {
  // The fighter.
  uint64_t who;
  // A `RiposteCommand`.
  uint32_t command;
  // A `RiposteButton`.
  uint32_t button;
  // The name of a move, or of the hurtbox of a block.
  const char *move_name;
  // X and Z. A length of 1 or more is full speed.
  float walk[2];
  // Degrees.
  float facing;
  // Seconds after the start of the frame or, for `riposte_world_advance`, of the time that has elapsed.
  double after;
  // Whom a puppet has touched.
  uint64_t victim;
  // Seconds.
  double lands_in;
  // A puppet's feet.
  float position[3];
  // What the command says.
  bool is_on;
  // Room for later commands.
  uint64_t reserved[2];
} RiposteInput;

// A contact that the game's own hit detection found.
typedef struct RiposteContact {
  // Whose weapon or projectile it was.
  uint64_t attacker;
  // Whom it touched.
  uint64_t victim;
  // The projectile's `serial`, or 0 for the attacker's melee move.
  uint32_t projectile;
  // Whether `time` counts. If not, it is the end of the frame.
  bool has_time;
  // The world's time in seconds; frame N starts at N / 60.
  double time;
} RiposteContact;

// A contact that was not applied.
typedef struct RiposteRefusal {
  // Its place among those given.
  size_t index;
  // Why.
  RiposteRefused reason;
} RiposteRefusal;

// A var that does not start as its character's does.
typedef struct RiposteVar {
  // Its name.
  const char *name;
  // True is 1 and false is 0.
  double value;
} RiposteVar;

// A fighter to spawn. Start from `riposte_fighter_def`.
typedef struct RiposteFighterDef {
  // The name of its character.
  const char *character;
  // Null for its character's. With neither, it is everyone's enemy.
  const char *team;
  // Null for its character's; or a tree that one of the content's encounters gives to this character.
  const char *tree;
  // Input drives it, even if its character has a tree.
  bool is_player;
  // Its feet.
  float at[3];
  // Degrees.
  float facing;
  // How fast its clock runs, from 0 to 16.
  double time_scale;
  // Below 0 for full.
  float health;
  // Its posture damage.
  float posture;
  // Its combo count.
  float combo;
  // The game's own controller drives it, and reports what it does.
  bool is_puppet;
  // Its vars and meters that differ from its character's.
  const struct RiposteVar *vars;
  // How many.
  size_t var_count;
  // The bytes before `reserved`, which `riposte_fighter_def` sets.
  uint32_t size;
  // Room for later fields.
  uint32_t reserved[9];
} RiposteFighterDef;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Replaces the walls and pillars. It is refused if someone living stands outside the walls or in a pillar.
RiposteStatus riposte_world_set_arena(struct RiposteWorld *world, const struct RiposteArena *arena);

// The walls and pillars. The pillars are lent.
RiposteStatus riposte_world_arena(struct RiposteWorld *world, struct RiposteArena *answer);

// One of a fighter's vars. True is 1 and false is 0.
RiposteStatus riposte_world_var(const struct RiposteWorld *world, uint64_t who, const char *name, double *answer);

// Sets a var: this is how a tree learns of the game's own conditions.
RiposteStatus riposte_world_set_var(struct RiposteWorld *world, uint64_t who, const char *name, double value);

// Ends a declared action that the fighter's tree began. Its leaf answers on the next tick.
RiposteStatus riposte_world_finish_action(struct RiposteWorld *world, uint64_t who, const char *name, bool succeeded);

// From now on each declared action succeeds after its `takes`, as in `riposte run`, for when no game finishes it.
RiposteStatus riposte_world_simulate_actions(struct RiposteWorld *world);

// Sets how fast the fighter's clock runs, from 0 to 16.
RiposteStatus riposte_world_set_time_scale(struct RiposteWorld *world, uint64_t who, double scale);

// Sets a living fighter's health, up to its character's. At 0 it dies in the next step.
RiposteStatus riposte_world_set_health(struct RiposteWorld *world, uint64_t who, float health);

// Chooses the fighter's target. 0 goes back to the nearest living enemy.
RiposteStatus riposte_world_set_target(struct RiposteWorld *world, uint64_t who, uint64_t target);

// Puts the fighter's feet at the three numbers of `position`, with no path in between.
RiposteStatus riposte_world_teleport(struct RiposteWorld *world, uint64_t who, const float *position, float facing);

// Says, between `decide` and `resolve`, that a wall of the game's has stopped the fighter. A push then reports `hit_wall`.
RiposteStatus riposte_world_stop_at_wall(struct RiposteWorld *world,
                                         uint64_t who);

// Disarms the fighter's counter, as beginning a move would.
RiposteStatus riposte_world_disarm_counter(struct RiposteWorld *world, uint64_t who);

// Answers an armed counter's forward cast with a `RiposteCast`. It stands until the counter is next armed.
RiposteStatus riposte_world_answer_cast(struct RiposteWorld *world, uint64_t who, uint32_t cast);

// Strikes `victim`, from the three numbers of `from`, with a move that nobody is performing, such as a trap's.
// `by` is credited with it, or is 0.
RiposteStatus riposte_world_strike(struct RiposteWorld *world,
                                   uint64_t victim,
                                   const char *move_name,
                                   const float *from,
                                   uint64_t by);

// Says whether the fighter finds a target by itself. Turning that off drops its target, until you set one.
RiposteStatus riposte_world_set_auto_target(struct RiposteWorld *world, uint64_t who, bool is_on);

// Gives the fighter's footwork a path, until the next call. With null it walks straight.
RiposteStatus riposte_world_set_path(struct RiposteWorld *world, uint64_t who, const struct RipostePath *path);

// Takes away a projectile in flight, as when it has met a wall of yours.
RiposteStatus riposte_world_end_projectile(struct RiposteWorld *world, uint64_t owner, uint32_t serial);

// Loads a YAML file and its includes: from the disk or, if `read` is not null, through that, which gets `user`.
//
// If `diagnostics` is not null, it gets the warnings on `OK` and the mistakes on `BAD_CONTENT`, and is yours to free.
RiposteStatus riposte_content_load(const char *path,
                                   RiposteRead read,
                                   void *user,
                                   struct RiposteContent **content,
                                   struct RiposteDiagnostics **diagnostics);

// A hash of what the content means. Two peers must have the same.
RiposteStatus riposte_content_fingerprint(const struct RiposteContent *content, uint64_t *fingerprint);

// Worlds and snapshots keep what they need of it, so it may be freed at any time.
void riposte_content_free(struct RiposteContent *content);

// Each of them, in file order.
RiposteStatus riposte_diagnostics_items(const struct RiposteDiagnostics *diagnostics,
                                        const struct RiposteDiagnostic **items,
                                        size_t *count);

// Frees them and their texts.
void riposte_diagnostics_free(struct RiposteDiagnostics *diagnostics);

// The contacts that wait between `riposte_world_judge` and `riposte_world_apply`. Change them in place.
RiposteStatus riposte_world_contacts(struct RiposteWorld *world, struct RiposteJudgedContact **items, size_t *count);

// Runs the rules, applies those contacts as they now are, and ends the step. After an error they are still waiting.
RiposteStatus riposte_world_apply(struct RiposteWorld *world);

// Takes health for a cause of the game's own, such as fire. It touches no move, stun or counter. `by` may be 0.
RiposteStatus riposte_world_hurt(struct RiposteWorld *world, uint64_t who, float amount, uint64_t by);

// Starts or stops keeping what the fighter's tree does, for `riposte_world_why`.
RiposteStatus riposte_world_watch(struct RiposteWorld *world, uint64_t who, bool is_on);

// What a watched fighter's tree did on its latest tick, as lines or as JSON; empty or `null` if it has had none.
// The text is lent.
RiposteStatus riposte_world_why(struct RiposteWorld *world, uint64_t who, bool as_json, struct RiposteText *answer);

// From now on, keeps the last so many seconds of the game for `riposte_world_recording`. 0 stops that.
RiposteStatus riposte_world_record(struct RiposteWorld *world, double seconds);

// What has been kept, as the bytes of a file for `riposte run --replay`. It plays those frames again, so it takes a while.
RiposteStatus riposte_world_recording(struct RiposteWorld *world,
                                      const uint8_t **items,
                                      size_t *count);

// The names of its characters, sorted.
RiposteStatus riposte_content_characters(const struct RiposteContent *content,
                                         const struct RiposteText **items,
                                         size_t *count);

// The frame data of every hit of every move, by name.
RiposteStatus riposte_content_frame_data(const struct RiposteContent *content,
                                         const struct RiposteFrameData **items,
                                         size_t *count);

// The `data` of a move, as JSON. It is `null` if none was written.
RiposteStatus riposte_content_move_data(const struct RiposteContent *content,
                                        const char *name,
                                        struct RiposteText *json);

// The same for a character.
RiposteStatus riposte_content_character_data(const struct RiposteContent *content,
                                             const char *name,
                                             struct RiposteText *json);

// What happened in the latest step, resolve, apply or advance, in order.
RiposteStatus riposte_world_events(struct RiposteWorld *world, const struct RiposteEvent **items, size_t *count);

// One fighter, living or dead.
RiposteStatus riposte_world_fighter(const struct RiposteWorld *world, uint64_t who, struct RiposteFighter *answer);

// A fighter's meters, in name order.
RiposteStatus riposte_world_meters(struct RiposteWorld *world,
                                   uint64_t who,
                                   const struct RiposteMeter **items,
                                   size_t *count);

// Everyone who is present.
RiposteStatus riposte_world_fighters(struct RiposteWorld *world, const struct RiposteFighter **items, size_t *count);

// Where to draw everyone: between the last two frames, by the time that `riposte_world_advance` has left over.
RiposteStatus riposte_world_blended(struct RiposteWorld *world, const struct RipostePose **items, size_t *count);

// Every projectile in flight.
RiposteStatus riposte_world_projectiles(struct RiposteWorld *world,
                                        const struct RiposteProjectile **items,
                                        size_t *count);

// Every live melee volume, where it is in the middle of the current frame. Read them after `riposte_world_decide`.
RiposteStatus riposte_world_volumes(struct RiposteWorld *world, const struct RiposteVolume **items, size_t *count);

// The declared actions that a fighter is running and that you have yet to finish. After a restore, take these up again.
RiposteStatus riposte_world_actions(struct RiposteWorld *world,
                                    uint64_t who,
                                    const struct RiposteAction **items,
                                    size_t *count);

// Whether a step would take the input. One that it would not makes it refuse them all.
RiposteStatus riposte_world_check_input(const struct RiposteWorld *world, const struct RiposteInput *input);

// Whether the text equals a string. False if either is null.
bool riposte_text_is(struct RiposteText text, const char *string);

// Saves a world, between steps.
RiposteStatus riposte_snapshot_new(const struct RiposteWorld *world, struct RiposteSnapshot **snapshot);

// Saves a world over an older snapshot, with no allocation.
RiposteStatus riposte_world_save(const struct RiposteWorld *world, struct RiposteSnapshot *snapshot);

// Puts a world back as it was saved. It halts nothing and reports nothing.
RiposteStatus riposte_world_restore(struct RiposteWorld *world, const struct RiposteSnapshot *snapshot);

// The fighters that the latest restore took away. Forget their ids, which may come to find others.
RiposteStatus riposte_world_ended_by_restore(struct RiposteWorld *world, const uint64_t **items, size_t *count);

// The frame that a world plays next once it has restored this.
RiposteStatus riposte_snapshot_frame(const struct RiposteSnapshot *snapshot, uint64_t *frame);

// Its stored form, for a saved game.
RiposteStatus riposte_snapshot_bytes(struct RiposteSnapshot *snapshot, const uint8_t **items, size_t *count);

// Reads what `riposte_snapshot_bytes` gave. If the content has been edited since, the rules of a reload apply.
RiposteStatus riposte_snapshot_from_bytes(const uint8_t *bytes,
                                          size_t count,
                                          const struct RiposteContent *content,
                                          struct RiposteSnapshot **snapshot);

// Whether the world that was saved ran the same moves, trees, actions and characters as `content` has.
RiposteStatus riposte_snapshot_was_saved_with(const struct RiposteSnapshot *snapshot,
                                              const struct RiposteContent *content,
                                              bool *same);

// Frees it and its bytes.
void riposte_snapshot_free(struct RiposteSnapshot *snapshot);

// The message of this thread's latest failed call, or "". It lasts until the thread's next failure.
const char *riposte_last_error(void);

// Plays one frame.
RiposteStatus riposte_world_step(struct RiposteWorld *world, const struct RiposteInput *inputs, size_t count);

// Plays the frames that have become whole now that `elapsed` more seconds have passed, at any frame rate.
//
// It plays 30 at most. If `dropped` is not null, it gets the seconds that were skipped past that.
RiposteStatus riposte_world_advance(struct RiposteWorld *world,
                                    double elapsed,
                                    const struct RiposteInput *inputs,
                                    size_t count,
                                    double *dropped);

// `riposte_world_advance` for a game that plays the frames itself. It takes the time and the inputs, and says how many
// `frames` are due. Play those, with no inputs of their own, before the next call. `dropped` may be null.
RiposteStatus riposte_world_pace(struct RiposteWorld *world,
                                 double elapsed,
                                 const struct RiposteInput *inputs,
                                 size_t count,
                                 uint32_t *frames,
                                 double *dropped);

// The first half of a step: players and trees decide. Then read each fighter's `wish`, run your physics, and resolve.
RiposteStatus riposte_world_decide(struct RiposteWorld *world, const struct RiposteInput *inputs, size_t count);

// The second half of a step. `owns` is the sum of the `RIPOSTE_OWNS_` jobs that the game does; the world does the rest.
//
// A contact that cannot be is no error: `riposte_world_refusals` lists those, and the others are applied.
// After an error the step is still under way: call it again without the item that the message names.
RiposteStatus riposte_world_resolve(struct RiposteWorld *world,
                                    uint32_t owns,
                                    const struct RipostePose *poses,
                                    size_t pose_count,
                                    const struct RiposteContact *contacts,
                                    size_t contact_count);

// The part of `riposte_world_resolve` before any contact is applied. Then change `riposte_world_contacts` as your own
// formulas say, and call `riposte_world_apply`.
RiposteStatus riposte_world_judge(struct RiposteWorld *world,
                                  uint32_t owns,
                                  const struct RipostePose *poses,
                                  size_t pose_count,
                                  const struct RiposteContact *contacts,
                                  size_t contact_count);

// Whether a resolve would take the pose. One that it would not makes it refuse them all.
RiposteStatus riposte_world_check_pose(const struct RiposteWorld *world, const struct RipostePose *pose);

// The contacts that the latest resolve or judge refused. They last until the next.
RiposteStatus riposte_world_refusals(struct RiposteWorld *world, const struct RiposteRefusal **items, size_t *count);

// The `RIPOSTE_VERSION` that the library was built with. Call nothing else if it is not your header's.
uint32_t riposte_version(void);

// An empty world at frame 0. The same content, seed and calls always give the same fight.
RiposteStatus riposte_world_new(const struct RiposteContent *content, uint64_t seed, struct RiposteWorld **world);

// Frees it, and the arrays that it has lent.
void riposte_world_free(struct RiposteWorld *world);

// Runs other content from the next step on. It is refused if that lacks the character or tree of someone present.
RiposteStatus riposte_world_reload(struct RiposteWorld *world, const struct RiposteContent *content);

// The frame that the next step plays.
RiposteStatus riposte_world_frame(const struct RiposteWorld *world, uint64_t *answer);

// A hash of the fight so far. It is the same in every process and on every processor.
RiposteStatus riposte_world_checksum(const struct RiposteWorld *world, uint64_t *answer);

// At the origin, facing +Z, and otherwise as its character says. It keeps the pointer.
struct RiposteFighterDef riposte_fighter_def(const char *character);

// Adds a fighter, and answers its id, which is never 0.
RiposteStatus riposte_world_spawn(struct RiposteWorld *world, const struct RiposteFighterDef *def, uint64_t *who);

// Removes a fighter, living or dead. Its id finds nothing from then on.
RiposteStatus riposte_world_despawn(struct RiposteWorld *world, uint64_t who);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* RIPOSTE_H */
