// The C ABI of Beatwright plugins. Its comments are the specification; docs/c-plugins.md is the guide.
//
// - A library exports one function (see `ENTRY_PREFIX`), which returns its `PluginTable`.
// - A struct that starts with its size only ever grows at the end. What an older one lacks counts as null, so read nothing
//   past the size of one that you are given. No other struct ever changes: more about it comes through a new function,
//   or through a new array at the end of the frame or of the draw list.
// - Numbered kinds are open sets. Pass over one that you do not know, unless its comment says otherwise.
// - Every call is made on the thread that runs the game, and the host never calls into a plugin from within a call that
//   the plugin made. Jobs are the exception to both. Nothing may unwind across the boundary.
// - Each side frees only its own memory. What an argument points to is lent for the call. What a host function's result
//   points to is lent until the next host function is called. Copy whatever you keep.
// - Text is UTF-8 with a length, and has no terminator.
//
// Generated from plugin-api/src/abi. Do not edit it.

#ifndef BEATWRIGHT_H
#define BEATWRIGHT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How the name of the one function that a plugin exports begins. See BwEntry.
#define BW_ENTRY_PREFIX "beatwright_plugin_"

// The name by which a host's `extension` gives a BwBeatsTable.
#define BW_BEATS_EXTENSION "beatwright.beats"

// The name of the extension whose table is a BwEditorTable.
#define BW_EDITOR_EXTENSION "beatwright.editor"

// The message that a scene gets in its first step after a change of scene.
#define BW_SCENE_LOADED "Scene Loaded"

// The path of the metronome's click, which every game has.
#define BW_CLICK ":click"

// The path of its click for the first beat of a bar.
#define BW_ACCENT_CLICK ":accent"

// The revision of that table.
#define BW_BEATS_REVISION 1

// Its revision.
#define BW_EDITOR_REVISION 1

// The version of the plugin API. Version 1 is frozen: it only grows, so a plugin that is built for it loads in every later
// host of this version. A host refuses any other.
#define BW_ABI_VERSION 1

// Added to an item's `part` if it keeps its own colours in any style, as a rim, a label or a backdrop does.
#define BW_TRIM 2147483648

// How many steps the game takes a second.
#define BW_STEPS_PER_SECOND 60

// After a tune's path, this and the names of some stems with `+` between them make a sound of only those.
#define BW_STEM_SEPARATOR '#'

// A point or a size. For more than these operators, it converts to and from a `glam::Vec2`.
typedef struct BwVec2 {
    // To the right.
    float x;
    // Upwards.
    float y;
} BwVec2;


// Borrowed items. `start` may be null when `length` is 0.
typedef struct BwBytes {
    // The first item.
    const uint8_t *start;
    // How many there are.
    size_t length;
} BwBytes;

// Borrowed UTF-8.
typedef BwBytes BwStr;

// Which member of a `BwValue`'s content counts. A reader takes a kind that it does not know for empty.
typedef uint32_t BwValueKind;
// None.
#define BW_VALUE_KIND_EMPTY 0
// `integer` is 0 or 1.
#define BW_VALUE_KIND_BOOL 1
// `exact`.
#define BW_VALUE_KIND_EXACT 2
// `number`.
#define BW_VALUE_KIND_NUMBER 3
// `data` is UTF-8.
#define BW_VALUE_KIND_TEXT 4
// `color`.
#define BW_VALUE_KIND_COLOR 5
// `point`.
#define BW_VALUE_KIND_VEC2 6
// `entity`.
#define BW_VALUE_KIND_ENTITY 7
// `data` is so many `BwValue`s, none of them a list.
#define BW_VALUE_KIND_LIST 8

// A whole number or an exact fraction.
typedef struct BwRatio {
    // Above the line.
    int64_t numerator;
    // Below it: 1 for a whole number.
    int64_t denominator;
} BwRatio;

// Red, green, blue and opacity in sRGB, not premultiplied. As text it is `#rgb`, `#rrggbb`, `#rrggbbaa` or a name
// that CSS has, such as `orange`.
typedef struct BwColor {
    uint8_t rgba[4];
} BwColor;

// An entity of the running game. As a setting, it refers to another entity of the scene.
typedef uint64_t BwEntityId;
// No entity.
#define BW_ENTITY_ID_NONE 0

// Borrowed items. `start` may be null when `length` is 0.
typedef struct BwData {
    // The first item.
    const void *start;
    // How many there are.
    size_t length;
} BwData;

// What a `BwValue` holds.
typedef union BwContent {
    // An exact number.
    BwRatio exact;
    // A truth.
    int64_t integer;
    // An inexact number.
    double number;
    // A colour.
    BwColor color;
    // A point or a size.
    BwVec2 point;
    // An entity.
    BwEntityId entity;
    // Text or a list.
    BwData data;
} BwContent;

// A setting, an output, a cell or any other value. All zeros is an empty value.
typedef struct BwValue {
    // Says which member of its content counts.
    BwValueKind kind;
    // What it holds.
    union BwContent content;
} BwValue;

// Takes text from a plugin.
typedef struct BwTextSink {
    // The first argument of `write`.
    void *context;
    // Appends text.
    void (*write)(void *context, BwStr text);
} BwTextSink;

// Why components are being run. A plugin does nothing in a phase that it does not know.
typedef uint32_t BwPhase;
// Settings, files, save data or the music may have changed: rebuild caches and report what is wrong. It comes before
// any other phase and after `load`. With nothing changed, it must change no state.
#define BW_PHASE_PREPARE 0
// One fixed step of the game.
#define BW_PHASE_STEP 1
// Say what to show, and change no state.
#define BW_PHASE_DRAW 2
// For autoplay, just before a step: plan the presses that a perfect player makes in it, and change no state.
#define BW_PHASE_PLAN 3
// The editor has put a preview's music at another position, or has prepared it there: override the settings and set
// the flags that follow from that position. Nothing else can be changed.
#define BW_PHASE_SCRUB 4

// A move, turn and scale, as the images of the two axes and of the origin.
typedef struct BwTransform {
    // Where the unit step to the right goes.
    BwVec2 x_axis;
    // Where the unit step upwards goes.
    BwVec2 y_axis;
    // Where the origin goes.
    BwVec2 origin;
} BwTransform;

// Where an entity stands, at the time of a call.
typedef struct BwStanding {
    // The entity that the component is on.
    BwEntityId entity;
    // Places it in the world.
    BwTransform transform;
    // Whether neither it nor an entity above it is hidden.
    bool shown;
    // Whether a pause menu or a pause group holds it still.
    bool paused;
    // Whether, as this step began, it was shown, not paused, and on the top panel if any was open.
    bool listening;
    // Whether it was the last to take the focus.
    bool focused;
    // Whether another entity was.
    bool focus_elsewhere;
} BwStanding;

// One component in a call.
typedef struct BwInstance {
    // What its table's `create` returned.
    void *data;
    // Where its entity stands.
    BwStanding standing;
} BwInstance;

// Borrowed items. `start` may be null when `length` is 0.
typedef struct BwInstances {
    // The first item.
    const BwInstance *start;
    // How many there are.
    size_t length;
} BwInstances;

// A length of time in microseconds. It may be negative.
typedef int64_t BwMicros;
// No time at all.
#define BW_MICROS_ZERO 0

// Time since the game started, less its pauses.
typedef BwMicros BwGameTime;

// The times of one step or one drawn frame.
typedef struct BwTimes {
    // The step's own moment, or the moment being drawn.
    BwGameTime now;
    // All input up to here has been delivered, so only this far can anything be called missed. It may lie a little
    // either side of `now`.
    BwGameTime input_until;
    // The earliest moment at which a sound can still start on time.
    BwGameTime schedulable;
    // The moment of this scene's first step. The game's time runs on from scene to scene.
    BwGameTime scene_start;
    // How late this player hears the sound.
    BwMicros audio_offset;
    // How late this player sees the screen.
    BwMicros visual_offset;
    // Whether this is the first step after the whole game stood still, as when the editor had paused it. It is not set
    // for single steps.
    bool resumed;
    // Whether the scene is only being previewed or checked, and will not step.
    bool previewing;
} BwTimes;

// What an input event says. It is an open set: skip the kinds that you do not know.
typedef uint32_t BwInputKind;
// An action was pressed.
#define BW_INPUT_KIND_DOWN 0
// An action was let go.
#define BW_INPUT_KIND_UP 1
// The mouse's button or a finger went down.
#define BW_INPUT_KIND_POINTER_DOWN 2
// The mouse's button or a finger came up.
#define BW_INPUT_KIND_POINTER_UP 3
// The mouse or a finger moved.
#define BW_INPUT_KIND_POINTER_MOVE 4
// An action is down, and you may have missed its press: it came in another scene, behind a menu, or while the game
// stood still. It is no press, and may repeat what you know.
#define BW_INPUT_KIND_HELD 5

// Something that the player did.
typedef struct BwInput {
    // When it happened, however late it arrived.
    BwGameTime time;
    // What happened.
    BwInputKind kind;
    // Tells apart the keys, buttons and fingers that are down at once. An up has the source of its down.
    uint64_t source;
    // The input action. Empty for a pointer.
    BwStr action;
    // Where a pointer is, in the world.
    BwVec2 position;
} BwInput;

// Borrowed items. `start` may be null when `length` is 0.
typedef struct BwInputs {
    // The first item.
    const BwInput *start;
    // How many there are.
    size_t length;
} BwInputs;

// What one component tells any other that listens.
typedef struct BwMessage {
    // When its cause happened.
    BwGameTime time;
    // Such as `Hit`.
    BwStr name;
    // Who sent it. None is the game itself.
    BwEntityId from;
    // Such as the points scored.
    BwValue data;
} BwMessage;

// Borrowed items. `start` may be null when `length` is 0.
typedef struct BwMessages {
    // The first item.
    const BwMessage *start;
    // How many there are.
    size_t length;
} BwMessages;

// Everything that is the same for each component in a call.
typedef struct BwFrame {
    // The size of this struct as the host knows it.
    size_t size;
    // The times.
    BwTimes times;
    // The step's input, in time order. A component whose entity is not listening takes only the releases.
    BwInputs inputs;
    // The messages sent since this kind of component last stepped, in the order sent.
    BwMessages messages;
} BwFrame;

typedef void *BwContext;

// Borrowed items. `start` may be null when `length` is 0.
typedef struct BwValues {
    // The first item.
    const BwValue *start;
    // How many there are.
    size_t length;
} BwValues;

// How much a report matters.
typedef uint32_t BwSeverity;
// Worth knowing. The Inspector shows it beside its setting, and `check` leaves it out.
#define BW_SEVERITY_NOTE 0
// Probably a mistake.
#define BW_SEVERITY_WARNING 1
// Something does not work.
#define BW_SEVERITY_ERROR 2

// Rows that an edit has left alone.
typedef struct BwKeptRows {
    // Where the first was, from 0.
    uint32_t before;
    // Where it is now.
    uint32_t now;
    // How many there are.
    uint32_t count;
} BwKeptRows;

// What a job reads. A table goes by its position among those that were asked for.
typedef struct BwJobHost {
    // The size of this struct as the host knows it.
    size_t size;
    // The first argument of every function.
    void *context;
    // How many rows a table has. One that cannot be had has none.
    uint32_t (*row_count)(void *context, uint32_t table);
    // As the host table's `table_column`, for so many rows from the first. The list is lent until the next call, and the
    // cells' text for as long as this struct.
    BwValue (*cells)(void *context, uint32_t table, BwStr column, uint32_t first, uint32_t count);
    // One of the runs of rows that hold what they did for the earlier job. They are in order in both tables, and past
    // the last the count is 0. A row that is in none may have changed.
    BwKeptRows (*kept)(void *context, uint32_t table, uint32_t run);
} BwJobHost;

// The code of a job. It lives as long as the process.
//
// Unlike the rest of a plugin, these are called on any thread, though on one at a time for a job, and also from within
// the host's `job`. A job reaches nothing but its argument, its tables and the earlier job. What it finds may depend on
// the first two alone, since the host has it done again whenever a rewind or a replay needs it.
typedef struct BwJobTable {
    // The size of this struct as the plugin knows it.
    size_t size;
    // A new job, of which nothing is done yet. `earlier` is null, or a finished job of the same component whose findings
    // may be reused. That and `host` are lent until `work` returns true or the job is destroyed.
    void *(*begin)(BwStr argument, const void *earlier, const BwJobHost *host);
    // Works for a millisecond or two, and says whether the job is finished. A finished job never changes again, and
    // several threads may read it at once.
    bool (*work)(void *job);
    // Frees a job, finished or not.
    void (*destroy)(void *job);
} BwJobTable;

// Where an entity is within the entity above.
typedef struct BwPose {
    // Where its origin is.
    BwVec2 position;
    // How far it is turned anticlockwise, in degrees.
    float rotation;
    // How much it is stretched.
    BwVec2 scale;
} BwPose;

// Something that can be switched on for an entity.
typedef uint32_t BwFlag;
// It and everything under it neither steps nor draws, and its music waits.
#define BW_FLAG_HIDDEN 0
// It and everything under it is drawn but does not step, and its music waits.
#define BW_FLAG_PAUSED 1
// It is an open panel. Only the one opened last, and what is under it, listens to the player.
#define BW_FLAG_PANEL 2
// Everything that is on no open panel is paused.
#define BW_FLAG_PAUSES_GAME 3
// The music waits, whoever started it.
#define BW_FLAG_HOLDS_MUSIC 4
// It takes the keys that genres share, away from whichever entity had them.
#define BW_FLAG_FOCUS 5
// It takes the keyboard for text. Meanwhile keys press no input actions: see `typed`.
#define BW_FLAG_TYPING 6

// Whether a file can be used yet.
typedef uint32_t BwAvailability;
// There is no such file.
#define BW_AVAILABILITY_MISSING 0
// It is there but cannot be read. The host has said why.
#define BW_AVAILABILITY_BROKEN 1
// It is being read. Components are prepared again when that is over.
#define BW_AVAILABILITY_LOADING 2
// It can be used.
#define BW_AVAILABILITY_READY 3

// What is known of a table or a text file.
typedef struct BwFileStatus {
    // Whether it can be read. A file that breaks stays ready, as it last was.
    BwAvailability availability;
    // Differs whenever its values do, so it is something to cache by.
    uint64_t revision;
} BwFileStatus;

// What is known of a sound.
typedef struct BwSoundStatus {
    // Whether it can be played.
    BwAvailability availability;
    // How long it plays.
    BwMicros length;
} BwSoundStatus;

// A sound that was started. Any can be stopped, and one from `start_voice` can also be steered. 0 is none.
typedef uint64_t BwVoice;

// A position in a song's file.
typedef BwMicros BwSongTime;

// When and how to play a sound.
typedef struct BwCue {
    // When it reaches the speakers. Anything before `schedulable` means as soon as it can.
    BwGameTime at;
    // Where in the sound it starts.
    BwSongTime from;
    // On top of the player's own volume; 1 leaves it as it is.
    float volume;
} BwCue;

// How a voice sounds. A change glides, so it can be set in every step.
typedef struct BwTone {
    // On top of its envelope and the player's own volume. 1 leaves it as it is.
    float volume;
    // How many times as fast and as high it plays, from 1/8 to 8.
    float pitch;
    // A filter takes away what is above so many hertz, unless that is `OPEN` or more.
    float cutoff;
    // A filter takes away what is below so many hertz, unless that is 0.
    float low_cut;
    // -1 is left and 1 is right.
    float pan;
} BwTone;
// The cutoff at which nothing is taken away.
#define BW_TONE_OPEN 20000.0

// When and how to start a voice.
typedef struct BwVoiceStart {
    // When it reaches the speakers. Anything before `schedulable` means as soon as it can.
    BwGameTime at;
    // How long it has been playing by then, which may be many laps. Voices with the same `at` less `from` are together to
    // the sample.
    BwSongTime from;
    // Seconds from the start of one lap to that of the next, or 0 for the sound's own length. Laps never drift from that.
    // A longer sound rings on over the next lap.
    double lap;
    // Where its envelope starts.
    float level;
    // How it sounds at first.
    BwTone tone;
    // Whether it goes round until it is ended.
    bool looping;
    // Whether it has the player's music volume, and waits, goes on and ends with the music. Any other voice is silent
    // while its entity is hidden or paused.
    bool in_music;
} BwVoiceStart;

// Where the game's music is at any moment. There is always one: without a song it counts in silence.
typedef struct BwMusic {
    // Rises each time that music starts or goes round, and is 0 until the scene's first does.
    uint64_t serial;
    // Who started it.
    BwEntityId owner;
    // A moment at which `position` reaches the speakers.
    BwGameTime anchor;
    // The position at `anchor`.
    BwSongTime position;
    // Before this it stands still, waiting to go on after a pause.
    BwGameTime runs_from;
    // From this on it stands still, paused.
    BwGameTime runs_until;
    // Whether a song or the metronome has been started and not stopped. The count goes on past a song's end.
    bool playing;
    // Whether it goes back, at the song's end, to where it started.
    bool looping;
    // How often it has done that.
    uint32_t laps;
} BwMusic;

// What an item draws. It is an open set, so that a host skips shapes that are newer than it is.
typedef uint16_t BwShape;
// A rectangle of `size`, with corners of `radius`.
#define BW_SHAPE_RECTANGLE 0
// An ellipse that fills `size`.
#define BW_SHAPE_ELLIPSE 1
// The image whose path is the item's text, stretched over `size` and multiplied by the colour.
#define BW_SHAPE_IMAGE 2
// The item's text, with letters `size.y` high (their em). It is centred on the origin vertically, and wraps at
// `size.x` if that is above 0.
#define BW_SHAPE_TEXT 3
// A polygon or a star whose `points` lie evenly on the ellipse that fills `size`, the first at the top.
#define BW_SHAPE_POLYGON 4

// Which way a figure's `color` turns into its `end_color`. A host takes one that it does not know for upwards.
typedef uint16_t BwGradient;
// From the bottom edge to the top.
#define BW_GRADIENT_UPWARDS 0
// From the left edge to the right.
#define BW_GRADIENT_RIGHTWARDS 1
// From the middle to the edge.
#define BW_GRADIENT_OUTWARDS 2

// Some of a list's text, in bytes.
typedef struct BwTextSpan {
    // Where it starts.
    uint32_t start;
    // How long it is.
    uint32_t length;
} BwTextSpan;

// One thing to draw, centred on the origin of its transform.
typedef struct BwDrawItem {
    // The entity that it belongs to.
    BwEntityId entity;
    // Which part of the entity it is, such as one note, for a `Style` to find it by. 0 is the entity itself. A
    // part's items follow each other. `TRIM` may be added.
    uint32_t part;
    // What it is.
    BwShape shape;
    // Which way a figure's colours run.
    BwGradient gradient;
    // Higher is drawn over lower. Equal orders are drawn as their entities stand in the scene, then as listed.
    int32_t order;
    // Places it within its entity. In a finished list, within a view that shows at least `VIEW_SIZE`.
    BwTransform transform;
    // Width and height.
    BwVec2 size;
    // Its colour, or that at which a figure's gradient starts.
    BwColor color;
    // The colour at which a figure's gradient ends. For one colour it is the same as `color`.
    BwColor end_color;
    // How round a rectangle's corners are.
    float radius;
    // Above 0, a figure is only an outline this thick, inside its size, and a text's letters are this much fatter.
    float outline;
    // The width over which the edge of a figure or a text fades, half inside and half outside: a glow.
    float softness;
    // Which point of a text stands on the origin: 0 its left end, 0.5 its middle, 1 its right end.
    float align;
    // Its text, or its image's path.
    BwTextSpan text;
    // The points of an image that are shown at the top left and the bottom right corner. The image's own top left corner
    // is 0, 0 and its bottom right 1, 1, so swapping the two flips it.
    BwVec2 region[2];
    // How many points a polygon has.
    uint32_t points;
    // Above 0, a polygon is a star, whose dents reach this share of the way from its middle to its points.
    float dent;
    // Which of its list's extras it has, from 1, or 0 for none. Several items may share one.
    uint32_t extra;
    // Above 0, a text that wraps is made smaller until it takes at most so many lines.
    uint16_t most_lines;
    // Whether a text is in the bold weight.
    bool bold;
    // Whether it adds its light to what is behind it, instead of covering that.
    bool additive;
    // Whether an image's pixels are shown as sharp squares.
    bool pixelated;
    // Whether its transform places it within the world, whatever its entity's is.
    bool in_world;
    // Whether an image is all of its colour, and keeps only its opacity.
    bool silhouette;
} BwDrawItem;


// Borrowed items. `start` may be null when `length` is 0.
typedef struct BwDrawItems {
    // The first item.
    const BwDrawItem *start;
    // How many there are.
    size_t length;
} BwDrawItems;

// What few items have. It is kept beside them, because every item is copied in every frame.
typedef struct BwDrawExtra {
    // The path of a text's font. Empty is the built-in one.
    BwTextSpan font;
    // The path of an image's shader, if it has one.
    BwTextSpan shader;
    // What that shader has as `values`.
    float shader_values[4];
    // What it has as `time`.
    float shader_time;
} BwDrawExtra;

// Borrowed items. `start` may be null when `length` is 0.
typedef struct BwDrawExtras {
    // The first item.
    const BwDrawExtra *start;
    // How many there are.
    size_t length;
} BwDrawExtras;

// Things to draw.
typedef struct BwDrawList {
    // The size of this struct as the plugin knows it.
    size_t size;
    // The items.
    BwDrawItems items;
    // What the items' `extra` counts in.
    BwDrawExtras extras;
    // What the spans of both point into.
    BwStr text;
} BwDrawList;

// How an entity, one of its parts or the view looks otherwise than it would. It changes only the picture.
typedef struct BwStyle {
    // Its axes turn and scale the thing about its own origin, and its origin then moves it. An entity moves within the
    // entity above, and a part within its entity. A part's origin is that of the last of its items.
    BwTransform transform;
    // Multiplies its opacity.
    float opacity;
    // Takes the place of its colours, or of the view's background, as far as this colour is opaque.
    BwColor color;
    // For what scrolls to the music: multiplies its speed, by 0.1 to 10.
    float pace;
    // For what scrolls to the music: how far it stands at `still_at` instead of following the song, from 0 to 1.
    float stillness;
    // The position in the song that it stands at.
    BwSongTime still_at;
} BwStyle;

// A style, and what it is for.
typedef struct BwRestyle {
    // The entity, with those under it. None is the view.
    BwEntityId entity;
    // The part that the entity's items name, or 0 for all of it. A chart's note is its row, counting from 1.
    uint32_t part;
    // The style.
    BwStyle style;
} BwRestyle;

// Borrowed items. `start` may be null when `length` is 0.
typedef struct BwRestyles {
    // The first item.
    const BwRestyle *start;
    // How many there are.
    size_t length;
} BwRestyles;

// A view from an entity. The last one in the scene whose entity is shown is the game's.
typedef struct BwCamera {
    // Places the view within the entity. Scaling it up shows more of the world.
    BwTransform entity_from_view;
    // The part of the view that every window shows. A window of another shape shows more along one axis.
    BwVec2 least_view;
    // What shows where nothing is drawn.
    BwColor background;
} BwCamera;

// How an anchored entity's size follows the window. It is an open set: a host takes one that it does not know for none.
typedef uint32_t BwStretch;
// It keeps its size.
#define BW_STRETCH_NONE 0
// It keeps its share of the view's width.
#define BW_STRETCH_WIDTH 1
// It keeps its share of the view's height.
#define BW_STRETCH_HEIGHT 2
// It keeps its share of both, and so loses its proportions.
#define BW_STRETCH_BOTH 3
// It keeps its proportions, and what filled `VIEW_SIZE` covers the view.
#define BW_STRETCH_COVER 4
// It keeps its proportions, and what filled `VIEW_SIZE` fits within the view.
#define BW_STRETCH_FIT 5

// Ties an entity, and those under it that have no anchor of their own, to a point of the view. A scene is laid out for
// a view of `VIEW_SIZE`, in which an anchor changes nothing.
typedef struct BwAnchor {
    // The point that it keeps its distance from: -1, -1 is the bottom left corner and 1, 1 the top right.
    BwVec2 point;
    // How its size follows the view, about that point.
    BwStretch stretch;
    // Whether it stays where it is on the screen, whatever the camera does.
    bool stays_on_screen;
} BwAnchor;

// What this machine is in a network game.
typedef uint32_t BwRole;
// It is in none.
#define BW_ROLE_ALONE 0
// It has asked to host or to join, and waits for the answer.
#define BW_ROLE_CONNECTING 1
// It hosts.
#define BW_ROLE_HOST 2
// It has joined a host.
#define BW_ROLE_GUEST 3

// Where one entity stands with the song that everybody plays.
typedef uint32_t BwTurn;
// It has no part in one.
#define BW_TURN_NONE 0
// The host has called a song for it. It is to load that song and answer.
#define BW_TURN_CALLED 1
// It is ready, and waits for the others.
#define BW_TURN_WAITING 2
// The song's start is set, and may have passed.
#define BW_TURN_SET 3

// The part of a network game that is cheap enough to read in every step.
typedef struct BwNetworkStatus {
    // What this machine is.
    BwRole role;
    // The turn of the entity that asks.
    BwTurn turn;
    // The number of this machine's player, or 0 if it has none.
    uint32_t player;
    // Whether this scene is where everybody plays, or has played, the song.
    bool has_song;
    // Whether `starts_at` is known.
    bool has_start;
    // When position 0 of the song that everybody plays reaches this machine's speakers.
    BwGameTime starts_at;
    // Differs whenever the `Party` does, so it is something to cache by.
    uint64_t revision;
} BwNetworkStatus;

// The host's functions. The table is lent for one call into the plugin, and each function takes its `context` first.
//
// Functions that read may be called in any phase. Those that change the game are ignored outside a step or an action.
typedef struct BwHostTable {
    // The size of this struct as the host knows it.
    size_t size;
    // The first argument of every function.
    void *context;
    // A further table, by name and revision, or null if the host has none such.
    const void *(*extension)(BwContext, BwStr name, uint32_t revision);
    // Gives the running component's outputs, in the schema's order.
    void (*publish)(BwContext, BwEntityId entity, BwValues outputs);
    // As `publish`, for the outputs that the running component has added with `declare`.
    void (*publish_declared)(BwContext, BwEntityId entity, BwValues outputs);
    // While preparing a component whose kind `declares`: adds a `Declaration`, as JSON, to its kind's schema in
    // place of any before. It reads those settings with `setting`. The actions' positions follow those of its kind's.
    void (*declare)(BwContext, BwEntityId entity, BwStr declaration);
    // Says that the running component has broken down. The host runs it no more.
    void (*fail)(BwContext, BwEntityId entity, BwStr cause);
    // Tells the designer about one of the running component's settings, by its key, or with an empty key about the
    // component. The report stands until the component is next prepared.
    void (*report)(BwContext, BwEntityId entity, BwSeverity severity, BwStr setting, BwStr text);
    // As `report`, about a table's row, counting from 0. The host adds the file, the line and the row's name.
    void (*report_row)(BwContext, BwEntityId entity, BwSeverity severity, BwStr table, uint32_t row, BwStr text);
    // As `report`, about a line of a file, counting from 1.
    void (*report_line)(BwContext, BwEntityId entity, BwSeverity severity, BwStr path, uint32_t line, BwStr text);
    // Adds a line to the editor's Output and to the run's report. A step takes at most 100 lines, of 1,000 characters.
    void (*log)(BwContext, BwEntityId entity, BwStr text);
    // While preparing: gives the texts that the Inspector offers for one of the running component's settings.
    void (*offer)(BwContext, BwEntityId entity, BwStr setting, BwValues options);
    // While preparing: says what the running component plays, or which lanes it adds, as a `Timeline` in JSON.
    void (*describe_timeline)(BwContext, BwEntityId entity, BwStr timeline);
    // While preparing: asks for a job over some tables, each a text with its name or path. The result is the running
    // component's latest finished job, or null, and is lent until the call into the plugin returns. It may be of an older
    // argument or older tables. Components are prepared again when a newer one is finished, in the same step of a rewind
    // or a replay. A scene's first step waits for its jobs.
    const void *(*job)(BwContext,
                       BwEntityId entity,
                       const BwJobTable *code,
                       BwValues tables,
                       BwStr argument);
    // The entity above, or none.
    BwEntityId (*parent)(BwContext, BwEntityId entity);
    // A list, in order, of the entities directly under one, or of those at the top level if it is none.
    BwValue (*children)(BwContext, BwEntityId entity);
    // The first entity of a name under `root`, or in the whole scene if that is none. An exact name comes before one that
    // differs in letter case or spaces. None if there is none.
    BwEntityId (*find)(BwContext, BwEntityId root, BwStr name);
    // An entity's name, or empty if there is no such entity.
    BwValue (*name_of)(BwContext, BwEntityId entity);
    // Where an entity stands, with every move so far. If there is no such entity, the result's is none.
    BwStanding (*standing_of)(BwContext, BwEntityId entity);
    // Where an entity is within the entity above. If there is no such entity, the position is NaN.
    BwPose (*pose)(BwContext, BwEntityId entity);
    // Overrides, at once and until the scene is next loaded, those of an entity's position, rotation and scale that
    // differ. A pose that is not finite is ignored.
    void (*set_pose)(BwContext, BwEntityId entity, BwPose pose);
    // As `set_pose`, with the position at which the entity stands on a point of the world.
    void (*set_world_position)(BwContext, BwEntityId entity, BwVec2 position);
    // Switches a flag, once the running call is over. If that pauses the music, it stands still from `time`. One that
    // a component switches on for its own entity goes off if that component is removed or breaks down.
    void (*set_flag)(BwContext, BwEntityId entity, BwFlag flag, bool on, BwGameTime time);
    // Copies an entity and those under it, with the scene's settings and fresh state, to a position within `parent` or,
    // with none, at the top level. The copy is shown, and its references to the original's family are to its own. It
    // exists once the running call is over. The result is its id, or none if the host has reported why not.
    BwEntityId (*spawn)(BwContext, BwEntityId from, BwEntityId original, BwEntityId parent, BwVec2 position);
    // Removes an entity and those under it, once the running call is over.
    void (*despawn)(BwContext, BwEntityId entity);
    // As this step ends, replaces every entity with those of a scene, by its name or path, or of this scene if that is
    // empty. Their first step waits until the sounds, images and fonts that they ask for while preparing are decoded.
    // Effects ring on. Music stops, unless `loop_music` asks for the same again in that step.
    void (*load_scene)(BwContext, BwEntityId from, BwStr scene);
    // Ends the game as this step ends.
    void (*quit)(BwContext);
    // Sends a message to every component. One without a name is not sent.
    void (*send)(BwContext, BwEntityId from, BwStr name, BwValue data, BwGameTime time);
    // Has an entity's components do an action, once the running call is over.
    void (*call)(BwContext, BwEntityId from, BwEntityId to, BwStr action, BwValue argument);
    // Whether one of an entity's components has an action of exactly this name.
    bool (*has_action)(BwContext, BwEntityId entity, BwStr action);
    // An output of any component on an entity, by the name that the Inspector shows, followed by a colon and a name
    // if it has a value for each. Empty if there is none.
    BwValue (*output)(BwContext, BwEntityId entity, BwStr name);
    // A list, in the scene's order, of the entities that have an output of this name: `root` and those under it, or
    // the whole scene's if `root` is none.
    BwValue (*entities_with)(BwContext, BwEntityId root, BwStr output);
    // A list of `ComponentInfo` as JSON text: an entity's components with what each has declared, then its
    // Transform. Empty if there is no such entity.
    BwValue (*components)(BwContext, BwEntityId entity);
    // A list, in the scene's order, of each spawned entity that has a component, by a key such as `basics.text`, followed
    // by the scene's entity that it is a copy of.
    BwValue (*copies)(BwContext, BwStr component);
    // A list of each of the scene's own entities that plays a chart, followed by that table's name or path. While
    // preparing it is up to date for a component of an earlier stage than theirs, since stages are prepared backwards.
    BwValue (*charts)(BwContext);
    // The number of an entity's setting, by the names that the Inspector shows, or text that says why there is none.
    // With no `component`, it is the first setting of that name. The number holds until the caller is next prepared.
    BwValue (*find_setting)(BwContext, BwEntityId entity, BwStr component, BwStr name);
    // A setting's `FieldInfo` as JSON text, or empty if there is no such setting.
    BwValue (*setting_info)(BwContext, BwEntityId entity, uint32_t setting);
    // A setting's value: its override if it has one, unless what is `authored` is asked for. Empty if it is gone.
    BwValue (*setting)(BwContext, BwEntityId entity, uint32_t setting, bool authored);
    // Overrides a setting until the scene is next loaded, or with empty goes back to the scene's value. Numbers are held
    // to the setting's range. Once the running call is over, that component is given the value and prepared again; others
    // are prepared only if the setting names a sound, a table, an entity or the like. The result is empty, or text that
    // says why the value does not fit.
    BwValue (*override_setting)(BwContext, BwEntityId entity, uint32_t setting, BwValue value);
    // A list of each entity that the scene's file gives a component, by a key such as `basics.text`, followed by what the
    // file makes of one of its settings, by its key. A setting that is a list is given as text.
    BwValue (*scene_settings)(BwContext, BwStr component, BwStr setting);
    // Finds a table by its path, or by its file's name without the extension. A tune's path followed by `#notes` is the
    // table of its notes, and followed by `#chart` the chart that the Chart Writer makes of it.
    BwFileStatus (*table)(BwContext, BwStr name);
    // A list of the name of each of a table's columns followed by its type, as the file spells that. If the table cannot be
    // had, text that says why.
    BwValue (*table_headings)(BwContext, BwStr name);
    // A list of the names of a table's rows, or empty if it cannot be had.
    BwValue (*table_row_names)(BwContext, BwStr name);
    // A list with one value a row, formulas worked out, or empty if there is no such column. A cell that the host has
    // reported as bad is the number NaN. Letter case does not matter in the column's name. The cells' text is the
    // host's own, and is lent until the call into the plugin returns.
    BwValue (*table_column)(BwContext, BwStr name, BwStr column);
    // One cell of the first row of a name, as in `table_column`. Empty if there is no such table, row or column.
    BwValue (*cell)(BwContext, BwStr table, BwStr row, BwStr column);
    // Finds one of the project's text files by its path: as it is or, with `kept`, as it was when `keep_file` was last
    // called for it in this game. The same text always has the same revision.
    BwFileStatus (*file)(BwContext, BwStr path, bool kept);
    // That file's text, without a byte-order mark, or empty if it is not ready.
    BwValue (*file_text)(BwContext, BwStr path, bool kept);
    // While preparing: keeps a text file as it is now, to fall back on if a later edit breaks it. What went wrong
    // in play at the lines of its earlier text is no longer reported.
    void (*keep_file)(BwContext, BwStr path);
    // Starts loading an image, and gives its size in pixels. While it is loading, empty; if it cannot be had, text that says why.
    BwValue (*image_size)(BwContext, BwStr path);
    // Starts loading a font. True once it is ready; until then, empty; if it cannot be had, text that says why.
    BwValue (*font_status)(BwContext, BwStr path);
    // Whether the project has a sound. It is not decoded.
    bool (*has_sound)(BwContext, BwStr path);
    // Starts loading a sound, if that has not been done. Ask while preparing, so that it is ready when needed.
    BwSoundStatus (*load_sound)(BwContext, BwStr path);
    // Plays a sound once, at the player's effects volume. One that is not ready is not played.
    BwVoice (*play_sound)(BwContext, BwStr path, BwCue cue);
    // Ends any sound or voice as soon as it can, or keeps it from starting.
    void (*stop_sound)(BwContext, BwVoice voice);
    // As `load_sound`, for `start_voice`. A recording of over 30 s is streamed. A tune's path may be followed by `#` and the
    // names of some of its stems, with `+` between them.
    BwSoundStatus (*load_voice)(BwContext, BwStr path);
    // Starts a voice that can be steered, or gives 0 if its sound is not ready or there are too many. It ends when the
    // running component on `owner` does, if not before.
    BwVoice (*start_voice)(BwContext, BwEntityId owner, BwStr path, BwVoiceStart start);
    // Takes such a voice's envelope in a straight line to `level`, from wherever it is at `from`, in place of whatever was
    // planned from then on. Both moments are exact to the sample. If `from` is too early, the ramp is moved to the first
    // moment that it can have.
    void (*ramp_voice)(BwContext, BwVoice voice, BwGameTime from, BwGameTime until, float level);
    // Has such a voice glide to a tone over the next 20 ms.
    void (*set_tone)(BwContext, BwVoice voice, BwTone tone);
    // Has such a voice start no lap from a moment on. The latest moment that there is takes that back.
    void (*finish_voice)(BwContext, BwVoice voice, BwGameTime at);
    // Fades such a voice out from a moment on, and ends it.
    void (*end_voice)(BwContext, BwVoice voice, BwGameTime at, BwMicros fade);
    // The music's timeline, with every change asked for so far. A preview's is playing only while the editor scrubs, and
    // then stands still where it shows that position.
    BwMusic (*music)(BwContext);
    // A `Tempo` as JSON text: the first that exists of the map beside the chart, the map beside the song, the
    // song's own, and the settings of the Beat Clock on `clock`. With no `clock`, that is the asker's or else the scene's
    // first. With no song, it is the music's.
    BwValue (*tempo)(BwContext, BwEntityId asker, BwEntityId clock, BwStr song, BwStr chart);
    // Replaces the music with a song, once through, or with the metronome if `song` is empty. The chart, which may be
    // empty, and the clock say where its tempo is found, as for `tempo`.
    void (*play_music)(BwContext, BwEntityId owner, BwStr song, BwStr chart, BwEntityId clock, BwCue cue);
    // As `play_music`, but over and over from the cue's position. If that is what is playing already, or was as this
    // scene was loaded, it carries on with this owner, clock and volume. A song that is not ready is not played.
    void (*loop_music)(BwContext, BwEntityId owner, BwStr song, BwEntityId clock, BwCue cue);
    // Replaces the music with a click track of its own tempo, which clocks then count. A tempo or a bar that no tempo map
    // could have is ignored.
    void (*play_metronome)(BwContext, BwEntityId owner, double tempo, uint32_t beats_per_bar, BwCue cue);
    // Replaces the music with a silent count whose position 0 is at `at`. `tempo` is a tempo map as JSON, as in the `map`
    // that `tempo` gives. Clocks go by it, and so do charts that have no song of their own.
    void (*conduct_music)(BwContext, BwEntityId owner, BwStr tempo, BwGameTime at);
    // Replaces the tempo map of the count that `owner` conducts, and sets the music's `laps`. The position runs on. If the
    // map differs, components are prepared again.
    void (*retime_music)(BwContext, BwEntityId owner, BwStr tempo, uint32_t laps);
    // Changes the volume that the music was started with.
    void (*set_music_volume)(BwContext, float volume);
    // Holds the music where it was as this step began, until a moment: time for a count-in.
    void (*delay_music)(BwContext, BwGameTime until);
    // Ends the music. Its count goes on in silence.
    void (*stop_music)(BwContext);
    // A value from the save data, or empty.
    BwValue (*saved)(BwContext, BwStr key);
    // Keeps a truth, a number or text in the save data. Empty removes it.
    void (*save)(BwContext, BwStr key, BwValue value);
    // One of the player's own settings, such as `NoteSpeed`. Empty if there is none of that name.
    BwValue (*player_setting)(BwContext, BwStr name);
    // Changes and keeps one of the player's settings, within its range.
    void (*set_player_setting)(BwContext, BwStr name, double value);
    // What to press for an input action on the device that the player last used, as text. Empty if there is no such
    // action.
    BwValue (*prompt)(BwContext, BwStr action);
    // What was typed or pasted in this step, while some entity has the flag for typing. Backspace is U+0008, Enter and
    // Tab are a line feed, and Escape is U+001B.
    BwValue (*typed)(BwContext);
    // Puts text on the player's clipboard.
    void (*copy_text)(BwContext, BwStr text);
    // In the plan phase: adds an event to the coming step's input. Its source is below 2^32, where no device's is.
    void (*plan_input)(BwContext, BwInput event);
    // Tells the Timing panel and hit-error bars how late a judged press was: negative if early.
    void (*record_timing)(BwContext, BwGameTime time, BwMicros error);
    // The timings recorded since a moment, oldest first, as a list of each one's moment followed by how many
    // microseconds late it was.
    BwValue (*recent_timings)(BwContext, BwGameTime since);
    // Tells the Chart panel how the note at a position and in a lane, from 1, was played: how many microseconds late,
    // or empty if it was not pressed.
    void (*mark_note)(BwContext, BwSongTime position, uint32_t lane, BwValue error);
    // In the draw phase: adds items. It may be called any number of times.
    void (*draw)(BwContext, const BwDrawList *list);
    // In the draw phase: moves, turns or scales how an entity and those under it look in this frame.
    void (*adjust)(BwContext, BwEntityId entity, BwTransform transform);
    // In the draw phase: multiplies the opacity of an entity and of those under it in this frame.
    void (*fade)(BwContext, BwEntityId entity, float opacity);
    // In the draw phase: gives styles to any entities, to their parts or to the view. Each takes the place of the one that
    // the running component on `owner` gave before, and stands until that is next prepared. They count while it is shown.
    void (*restyle)(BwContext, BwEntityId owner, BwRestyles styles);
    // In the draw phase: the style of one of an entity's parts or, for part 0, of the entity with those above it. Stages
    // draw in their order, so it is of this frame for a component of a later stage than the one that gave it.
    BwStyle (*style_of)(BwContext, BwEntityId entity, uint32_t part);
    // In the draw phase: whether any of an entity's parts has a style of its own.
    bool (*has_restyled_parts)(BwContext, BwEntityId entity);
    // In the draw phase: the entity that the editor wants explained, or none.
    BwEntityId (*inspected)(BwContext);
    // In the draw phase: tells the Inspector what has changed something of that entity, as an `Explanation` in
    // JSON.
    void (*explain)(BwContext, BwStr explanation);
    // In the draw phase: whether the editor's user has asked to see what players never do, such as clusters.
    bool (*shows_guides)(BwContext);
    // How much the window shows, in the camera's units.
    BwVec2 (*view_size)(BwContext);
    // Places in the world the rectangle of that size around the origin, as the camera now stands.
    BwTransform (*world_from_view)(BwContext);
    // While preparing or stepping: makes an entity a camera until components are next prepared.
    void (*set_camera)(BwContext, BwEntityId entity, BwCamera camera);
    // While preparing or stepping: anchors an entity until components are next prepared.
    void (*set_anchor)(BwContext, BwEntityId entity, BwAnchor anchor);
    // Where this machine and an entity stand in a network game.
    BwNetworkStatus (*network)(BwContext, BwEntityId entity);
    // The players and their scores, as a `Party` in JSON.
    BwValue (*party)(BwContext);
    // The `SharedSong` that the host has called for an entity of a guest's, in JSON, or empty.
    BwValue (*called_song)(BwContext, BwEntityId entity);
    // This step's `SharedMessage`s as a JSON array, or empty if there are none.
    BwValue (*shared_messages)(BwContext);
    // Asks something of the network, with a `NetworkOrder` in JSON. `network` shows its effect on the
    // entity's turn at once.
    void (*order_network)(BwContext, BwEntityId entity, BwStr order);
} BwHostTable;

// The settings that a file has for one component. They are as the file spells them: a number may be text, a point is a
// list, and text that starts with `=` is a formula. The table is lent for one call.
typedef struct BwStoredTable {
    // The size of this struct as the host knows it.
    size_t size;
    // The first argument of every function.
    void *context;
    // Whether they belong to an instance of a prefab, so that a setting that is absent is the prefab's, not the default.
    bool overrides_a_prefab;
    // A setting by its key, or empty if the file has no line for it.
    BwValue (*get)(void *context, BwStr key);
    // Writes a setting's line. An empty value removes it.
    void (*set)(void *context, BwStr key, BwValue value);
} BwStoredTable;

// A kind of component. `data` is always something that this table's `create` returned.
typedef struct BwComponentTable {
    // The size of this struct as the plugin knows it.
    size_t size;
    // A new component with its default settings, or null on failure. The plugin owns the memory.
    void *(*create)(void);
    // Frees a component. It is never used again.
    void (*destroy)(void *data);
    // Changes a setting, by its position in the schema. The host has held the value to the field's kind and range.
    bool (*set)(void *data, uint32_t setting, BwValue value);
    // Writes the state and outputs, but no settings or caches, as a JSON object.
    bool (*save)(void *data, BwTextSink sink);
    // Takes back what `save` wrote, perhaps in another build of the plugin. Keys that it does not know are skipped.
    bool (*load)(void *data, BwStr state);
    // Runs one phase for several components, each at most once. After preparing or stepping one, publish its outputs.
    void (*run)(BwPhase phase,
                BwInstances instances,
                const BwFrame *frame,
                const BwHostTable *host);
    // Does an action, by its position in the schema, then publishes the outputs.
    void (*act)(BwInstance instance,
                uint32_t action,
                BwValue argument,
                const BwFrame *frame,
                const BwHostTable *host);
    // Writes why `create`, `set`, `save`, `load` or `migrate` has just failed. It may be null.
    void (*failure)(BwTextSink sink);
    // Takes the settings that a file has from the version before `version` to that one. It is called for each version
    // that the file lacks, in order, and after former names have been replaced. It may be null.
    bool (*migrate)(uint32_t version, const BwStoredTable *settings);
} BwComponentTable;

// Borrowed items. `start` may be null when `length` is 0.
typedef struct BwComponentTables {
    // The first item.
    const BwComponentTable *const *start;
    // How many there are.
    size_t length;
} BwComponentTables;

// A further table of a plugin's, which lives as long as the process.
typedef struct BwExtension {
    // Says what kind of table it is.
    BwStr name;
    // Rises only when growing the table is not enough.
    uint32_t revision;
    // The table.
    const void *table;
} BwExtension;

// Borrowed items. `start` may be null when `length` is 0.
typedef struct BwExtensions {
    // The first item.
    const BwExtension *start;
    // How many there are.
    size_t length;
} BwExtensions;

// A plugin.
typedef struct BwPluginTable {
    // The size of this struct as the plugin knows it.
    size_t size;
    // `ABI_VERSION` as the plugin knows it.
    uint32_t version;
    // The size of `HostTable` as the plugin knows it. A host whose own is smaller lacks functions that the plugin may
    // call, and refuses it.
    size_t host_size;
    // A `PluginInfo` as JSON. Whatever it leaves out is empty.
    BwStr info;
    // One table for each component in `info`, in the same order.
    BwComponentTables components;
    // Further tables. A host passes over those whose name or revision it does not know.
    BwExtensions extensions;
} BwPluginTable;

// Returns the plugin's table, which stays valid and unchanged for as long as the process lives: no library is ever
// unloaded. It may be called more than once.
typedef const BwPluginTable *(*BwEntry)(void);

// Where beats fall, by the host's tempo maps.
typedef struct BwBeatsTable {
    // The size of this struct as the host knows it.
    size_t size;
    // Writes to `positions` where in the song each of `beats` falls, by the map that the host's `tempo` gives for the same
    // arguments. A beat that is no number falls at the least value that there is. `context` is the host table's, and
    // `beats` may be the list that `table_column` has just returned.
    void (*positions)(void *context,
                      BwEntityId asker,
                      BwEntityId clock,
                      BwStr song,
                      BwStr chart,
                      BwValues beats,
                      BwSongTime *positions);
} BwBeatsTable;

// Borrowed items. `start` may be null when `length` is 0.
typedef struct BwAttachments {
    // The first item.
    const BwBytes *start;
    // How many there are.
    size_t length;
} BwAttachments;

// What a plugin can ask while it replies.
typedef struct BwEditorHost {
    // The size of this struct as the host knows it.
    size_t size;
    // The first argument of `ask`.
    void *context;
    // Takes a `Question` as JSON, and gives an `Answer` as JSON.
    BwStr (*ask)(void *context, BwStr question);
} BwEditorHost;

// What a plugin adds to the editor.
typedef struct BwEditorTable {
    // The size of this struct as the plugin knows it.
    size_t size;
    // A `EditorInfo` as JSON.
    BwStr info;
    // The bytes of the files of its project templates.
    BwAttachments attachments;
    // The first argument of `reply`.
    const void *context;
    // Takes a `Request` as JSON, with a file's bytes if it is to import one, and writes a
    // `Reply` as JSON. It keeps nothing for later calls, which may go to another build.
    void (*reply)(const void *context,
                  BwStr request,
                  BwBytes bytes,
                  const BwEditorHost *host,
                  BwTextSink sink);
} BwEditorTable;



#endif  /* BEATWRIGHT_H */
