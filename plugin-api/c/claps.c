/* Claps: a whole genre in plain C. Rings close on two pads, and the player claps or stomps as each arrives.
 *
 *     cc -std=c11 -shared -fPIC claps.c -o libclaps.so
 */

#include <ctype.h>

#include "beatwright_helpers.h"

enum { LANES = 2 };
enum { PERFECT_POINTS = 300, GOOD_POINTS = 100 };
enum { SETTING_SONG, SETTING_CHART, SETTING_DIFFICULTY, TEXT_SETTINGS, SETTING_WINDOW = TEXT_SETTINGS };

static const char *const ACTIONS[LANES] = {"Clap", "Stomp"};
static const uint32_t COLORS[LANES] = {0xffc857ff, 0x5ec8ffff};
static const BwMicros LEAD_IN = 1000000;
static const BwMicros APPROACH = 1000000;
static const BwMicros VERDICT_SHOWN = 400000;

/* clang-format off */
static const char INFO[] = BW_JSON({
    "id": "claps", "name": "Claps", "version": "1.0.0",
    "input_actions": [
        {"name": "Clap", "controls": ["F", "Pad X"]},
        {"name": "Stomp", "controls": ["J", "Pad B"]}
    ],
    "components": [{
        "key": "claps", "name": "Claps", "doc": "Plays a chart of claps, in lane 1, and stomps, in lane 2.",
        "settings": [
            {"key": "song", "name": "Song", "kind": "sound", "default": {"text": ""},
             "doc": "The music. Without any, a metronome plays."},
            {"key": "chart", "name": "Chart", "kind": "table", "default": {"text": ""},
             "doc": "The table of notes."},
            {"key": "difficulty", "name": "Difficulty", "kind": "text", "default": {"text": "Normal"},
             "doc": "Which of the notes are played."},
            {"key": "window", "name": "Window", "kind": "number", "default": {"number": 120},
             "unit": "ms", "min": 10, "max": 500,
             "doc": "How far off a press may be. Within a third of that, it is perfect."}
        ],
        "outputs": [
            {"key": "score", "name": "Score", "kind": "integer", "doc": "The points so far."},
            {"key": "combo", "name": "Combo", "kind": "integer", "doc": "The notes hit since the last miss."},
            {"key": "misses", "name": "Misses", "kind": "integer", "doc": "The notes missed."},
            {"key": "finished", "name": "Finished", "kind": "bool", "doc": "Whether every note has been judged."}
        ],
        "actions": [{"name": "Start", "doc": "Plays the song from the top."}],
        "timeline": {
            "beat_column": "Beat", "lane_column": "Lane",
            "difficulty_column": "Difficulty", "difficulties": ["Easy", "Normal", "Hard"],
            "chart_setting": "chart", "song_setting": "song", "difficulty_setting": "difficulty"
        }
    }],
    "templates": [{
        "menu": "Genres/Claps/Create Claps",
        "scene": "format = 1\n\n[entities.claps]\nname = 'Claps'\n\n[entities.claps.components.'core.beat_clock']\n\n[entities.claps.components.'claps.claps']\nchart = 'Claps'\n",
        "files": [{
            "path": "Tables/Claps.table",
            "text": "format = 1\n\ncolumns = [\n  { name = 'Beat', type = 'number' },\n  { name = 'Lane', type = 'integer' },\n  { name = 'Difficulty', type = 'choices', options = ['Easy', 'Normal', 'Hard'] },\n]\n\nrows = [\n  { Beat = 2, Lane = 2 },\n  { Beat = 2.5, Lane = 2 },\n  { Beat = 3, Lane = 1 },\n  { Beat = 4, Lane = 2 },\n  { Beat = 4.5, Lane = 2 },\n  { Beat = 5, Lane = 1 },\n]\n"
        }]
    }]
});
/* clang-format on */

/* Where in the song a lane's notes are, in order. */
typedef struct Lane {
    BwSongTime *notes;
    size_t count;
} Lane;

typedef struct Claps {
    /* Settings. */
    char *texts[TEXT_SETTINGS];
    BwMicros window;

    /* State. Progress is a position in the song and no note's number, so that it holds when the chart is edited. */
    int64_t music_serial;
    BwSongTime judged_until[LANES];
    int64_t score, combo, misses, finished;
    int64_t last_points;
    BwGameTime last_verdict;

    /* Caches, which prepare rebuilds. */
    Lane lanes[LANES];
    BwAvailability song;
} Claps;

static const BwStateField STATE[] = {
    {"music_serial", offsetof(Claps, music_serial)},
    {"claps_judged_until", offsetof(Claps, judged_until[0])},
    {"stomps_judged_until", offsetof(Claps, judged_until[1])},
    {"score", offsetof(Claps, score)},
    {"combo", offsetof(Claps, combo)},
    {"misses", offsetof(Claps, misses)},
    {"finished", offsetof(Claps, finished)},
    {"last_points", offsetof(Claps, last_points)},
    {"last_verdict", offsetof(Claps, last_verdict)},
};

/* What one component has to hand in a call. */
typedef struct Call {
    Claps *claps;
    BwEntityId entity;
    bool is_listening;
    const BwFrame *frame;
    const BwHostTable *host;
    void *context;
} Call;

static BwStr setting(const Call *call, int which) { return bw_str(call->claps->texts[which]); }

/* Reading the chart */

static int compare_times(const void *first, const void *second) {
    BwSongTime one = *(const BwSongTime *)first, other = *(const BwSongTime *)second;
    return (one > other) - (one < other);
}

/* Whether a cell such as "Easy, Normal" names a difficulty. An empty one names them all. */
static bool is_in_difficulty(BwStr cell, const char *difficulty) {
    size_t length = strlen(difficulty);
    for (size_t start = 0; start < cell.length; start++) {
        while (start < cell.length && cell.start[start] == ' ') start++;
        size_t same = 0;
        while (same < length && start + same < cell.length &&
               tolower(cell.start[start + same]) == tolower((uint8_t)difficulty[same])) {
            same++;
        }
        for (start += same; start < cell.length && cell.start[start] == ' ';) start++;
        if (same == length && (start == cell.length || cell.start[start] == ',')) return true;
        while (start < cell.length && cell.start[start] != ',') start++;
    }
    return cell.length == 0;
}

/* What a column's list points to holds only until the next call to the host, so each is used up before the next. */
static BwValues column(const Call *call, const char *name) {
    return bw_items_of(call->host->table_column(call->context, setting(call, SETTING_CHART), bw_str(name)));
}

static void sort_into_lanes(const Call *call, BwSongTime *times, double *lanes, size_t rows) {
    Claps *claps = call->claps;
    BwValues cells = column(call, "Lane");
    for (size_t row = 0; row < cells.length; row++) lanes[row] = bw_number_of(cells.start[row], 0);
    cells = column(call, "Difficulty");
    for (size_t row = 0; row < cells.length; row++) {
        if (!is_in_difficulty(bw_text_of(cells.start[row]), claps->texts[SETTING_DIFFICULTY])) times[row] = INT64_MIN;
    }
    for (size_t row = 0; row < rows; row++) {
        if (times[row] == INT64_MIN) continue;
        if (lanes[row] == 1 || lanes[row] == 2) {
            Lane *lane = &claps->lanes[(int)lanes[row] - 1];
            lane->notes[lane->count++] = times[row];
        } else {
            call->host->report_row(call->context, call->entity, BW_SEVERITY_ERROR, setting(call, SETTING_CHART),
                                   (uint32_t)row, bw_str("its Lane is neither 1, a clap, nor 2, a stomp"));
        }
    }
    for (int lane = 0; lane < LANES; lane++) {
        qsort(claps->lanes[lane].notes, claps->lanes[lane].count, sizeof(BwSongTime), compare_times);
    }
}

static bool read_chart(const Call *call) {
    const BwBeatsTable *tempo = call->host->extension(call->context, bw_str(BW_BEATS_EXTENSION), BW_BEATS_REVISION);
    BwValues beats = column(call, "Beat");
    BwSongTime *times = calloc(beats.length + 1, sizeof *times);
    double *lanes = calloc(beats.length + 1, sizeof *lanes);
    bool is_read = tempo && times && lanes;
    for (int index = 0; index < LANES; index++) {
        Lane *lane = &call->claps->lanes[index];
        free(lane->notes);
        *lane = (Lane){calloc(beats.length + 1, sizeof *lane->notes), 0};
        is_read = is_read && lane->notes;
    }
    if (is_read) {
        tempo->positions(call->context, call->entity, BW_ENTITY_ID_NONE, setting(call, SETTING_SONG),
                         setting(call, SETTING_CHART), beats, times);
        sort_into_lanes(call, times, lanes, beats.length);
    }
    free(times);
    free(lanes);
    return is_read;
}

/* This and "timeline" in INFO are all that the Chart panel needs. */
static void describe_timeline(const Call *call) {
    static const char *const KEYS[TEXT_SETTINGS] = {"{\"song\":", ",\"chart\":", ",\"difficulty\":"};
    BwBuffer json = {0};
    BwTextSink sink = bw_sink_into(&json);
    for (int which = 0; which < TEXT_SETTINGS; which++) {
        bw_write(sink, KEYS[which]);
        bw_write_quoted(sink, call->claps->texts[which]);
    }
    bw_write(sink, ",\"tempo\":");
    bw_append(&json, bw_text_of(call->host->tempo(call->context, call->entity, BW_ENTITY_ID_NONE,
                                                  setting(call, SETTING_SONG), setting(call, SETTING_CHART))));
    for (int lane = 0; lane < LANES; lane++) {
        char row[128];
        BwColor color = bw_color(COLORS[lane]);
        snprintf(row, sizeof row, "%s{\"name\":\"%s\",\"actions\":[\"%s\"],\"color\":[%d,%d,%d,255]}",
                 lane ? "," : ",\"lanes\":[", ACTIONS[lane], ACTIONS[lane], color.rgba[0], color.rgba[1],
                 color.rgba[2]);
        bw_write(sink, row);
    }
    bw_write(sink, "]}");
    if (!json.ran_out_of_memory) {
        call->host->describe_timeline(call->context, call->entity, (BwStr){json.start, json.length});
    }
    free(json.start);
}

static void prepare(const Call *call) {
    const BwHostTable *host = call->host;
    BwStr song = setting(call, SETTING_SONG);
    call->claps->song = song.length ? host->load_sound(call->context, song).availability : BW_AVAILABILITY_MISSING;
    if (song.length && call->claps->song == BW_AVAILABILITY_MISSING) {
        host->report(call->context, call->entity, BW_SEVERITY_ERROR, bw_str("song"), bw_str("there is no such song"));
    }
    if (host->table(call->context, setting(call, SETTING_CHART)).availability == BW_AVAILABILITY_MISSING) {
        host->report(call->context, call->entity, BW_SEVERITY_ERROR, bw_str("chart"), bw_str("there is no such chart"));
    }
    if (!read_chart(call)) host->fail(call->context, call->entity, bw_str("its chart could not be read"));
    describe_timeline(call);
}

/* Playing */

/* The position in a lane of its first note that has not been judged. */
static size_t next_note(const Claps *claps, int lane) {
    size_t low = 0, high = claps->lanes[lane].count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (claps->lanes[lane].notes[middle] <= claps->judged_until[lane]) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Where that note is, or INT64_MAX if there is none. */
static BwSongTime next_time(const Claps *claps, int lane) {
    size_t note = next_note(claps, lane);
    return note < claps->lanes[lane].count ? claps->lanes[lane].notes[note] : INT64_MAX;
}

static void start(const Call *call) {
    Claps *claps = call->claps;
    BwStr song = claps->song == BW_AVAILABILITY_READY ? setting(call, SETTING_SONG) : bw_str("");
    BwCue cue = {.at = call->frame->times.schedulable + LEAD_IN, .from = 0, .volume = 1};
    call->host->play_music(call->context, call->entity, song, setting(call, SETTING_CHART), BW_ENTITY_ID_NONE, cue);
    /* The editor may have started the song part of the way through, and the notes before that are no misses. */
    BwMusic music = call->host->music(call->context);
    claps->music_serial = (int64_t)music.serial;
    claps->judged_until[0] = claps->judged_until[1] = music.position - 1;
    claps->score = claps->combo = claps->misses = claps->finished = 0;
    claps->last_verdict = -VERDICT_SHOWN;
}

/* Judges a lane's next note: as pressed so late, or with null as missed. */
static void judge(const Call *call, int lane, BwGameTime time, const BwMicros *lateness) {
    Claps *claps = call->claps;
    BwSongTime note = claps->judged_until[lane] = next_time(claps, lane);
    claps->last_points = !lateness ? 0 : llabs(*lateness) * 3 <= claps->window ? PERFECT_POINTS : GOOD_POINTS;
    claps->last_verdict = time;
    claps->score += claps->last_points;
    claps->combo = lateness ? claps->combo + 1 : 0;
    claps->misses += !lateness;
    if (lateness) call->host->record_timing(call->context, time, *lateness);
    call->host->mark_note(call->context, note, (uint32_t)lane + 1, lateness ? bw_integer(*lateness) : (BwValue){0});
    call->host->send(call->context, call->entity, bw_str(lateness ? "Hit" : "Miss"), bw_integer(claps->last_points),
                     time);
}

/* Misses, earliest first, every note whose window has closed by a moment. */
static void miss_until(const Call *call, const BwMusic *music, BwGameTime moment) {
    const BwTimes *times = &call->frame->times;
    for (;;) {
        int lane = next_time(call->claps, 1) < next_time(call->claps, 0);
        BwSongTime note = next_time(call->claps, lane);
        if (note >= bw_heard(music, times, moment) - call->claps->window) return;
        judge(call, lane, bw_moment_of(music, times, note + call->claps->window), NULL);
    }
}

static void step(const Call *call) {
    Claps *claps = call->claps;
    const BwTimes *times = &call->frame->times;
    if (!claps->music_serial && claps->song != BW_AVAILABILITY_LOADING) start(call);
    BwMusic music = call->host->music(call->context);
    if (!claps->music_serial || music.serial != (uint64_t)claps->music_serial || claps->finished) return;
    for (size_t index = 0; index < call->frame->inputs.length && call->is_listening; index++) {
        const BwInput *input = &call->frame->inputs.start[index];
        for (int lane = 0; lane < LANES; lane++) {
            if (input->kind != BW_INPUT_KIND_DOWN || !bw_equals(input->action, ACTIONS[lane])) continue;
            miss_until(call, &music, input->time);
            BwSongTime heard = bw_heard(&music, times, input->time), note = next_time(claps, lane);
            if (note <= heard + claps->window) judge(call, lane, input->time, &(BwMicros){heard - note});
        }
    }
    miss_until(call, &music, times->input_until);
    bool has_notes = claps->lanes[0].count + claps->lanes[1].count > 0;
    if (has_notes && next_time(claps, 0) == INT64_MAX && next_time(claps, 1) == INT64_MAX) {
        claps->finished = true;
        call->host->send(call->context, call->entity, bw_str("Finished"), bw_integer(claps->score),
                         claps->last_verdict);
    }
}

static void plan(const Call *call) {
    const Claps *claps = call->claps;
    BwMusic music = call->host->music(call->context);
    if (!claps->music_serial || music.serial != (uint64_t)claps->music_serial) return;
    BwSongTime until = bw_heard(&music, &call->frame->times, call->frame->times.input_until);
    for (int lane = 0; lane < LANES; lane++) {
        const Lane *notes = &claps->lanes[lane];
        for (size_t note = next_note(claps, lane); note < notes->count && notes->notes[note] <= until; note++) {
            BwInput input = {.time = bw_moment_of(&music, &call->frame->times, notes->notes[note]),
                             .kind = BW_INPUT_KIND_DOWN,
                             .source = call->entity % (1 << 24) * LANES + (uint64_t)lane,
                             .action = bw_str(ACTIONS[lane])};
            call->host->plan_input(call->context, input);
            input.kind = BW_INPUT_KIND_UP;
            call->host->plan_input(call->context, input);
        }
    }
}

static void publish(const Call *call) {
    const Claps *claps = call->claps;
    BwValue outputs[] = {bw_integer(claps->score), bw_integer(claps->combo), bw_integer(claps->misses),
                         bw_bool(claps->finished)};
    call->host->publish(call->context, call->entity, (BwValues){outputs, BW_COUNT(outputs)});
}

/* Drawing */

static void draw_text(const Call *call, BwVec2 center, float size, uint32_t color, const char *text) {
    BwDrawItem item = bw_item(call->entity, BW_SHAPE_TEXT, center, (BwVec2){0, size}, bw_color(color));
    item.bold = true;
    bw_draw(call->host, item, text);
}

static void draw_lane(const Call *call, int lane, BwSongTime shown) {
    const float pad = 2;
    const Lane *notes = &call->claps->lanes[lane];
    BwVec2 center = {lane ? 3.0F : -3.0F, -0.5F};
    BwDrawItem item = bw_item(call->entity, BW_SHAPE_ELLIPSE, center, (BwVec2){pad, pad}, bw_color(COLORS[lane]));
    bw_draw(call->host, item, "");
    draw_text(call, center, 0.45F, 0x14161fff, ACTIONS[lane]);
    item.outline = 0.1F;
    for (size_t note = next_note(call->claps, lane); note < notes->count; note++) {
        float to_go = (float)(notes->notes[note] - shown) / (float)APPROACH;
        if (to_go > 1) break;
        item.part = (uint32_t)(note * LANES) + (uint32_t)lane + 1;
        item.size.x = item.size.y = pad + 3.5F * to_go;
        item.color.rgba[3] = item.end_color.rgba[3] = to_go > 0 ? (uint8_t)(255 * (1 - to_go)) : 255;
        bw_draw(call->host, item, "");
    }
}

static void draw(const Call *call) {
    const Claps *claps = call->claps;
    BwMusic music = call->host->music(call->context);
    for (int lane = 0; lane < LANES; lane++) draw_lane(call, lane, bw_shown(&music, &call->frame->times));
    char score[32];
    snprintf(score, sizeof score, "%" PRId64, claps->score);
    draw_text(call, (BwVec2){0, 3.4F}, 0.9F, 0xffffffff, score);
    if (claps->music_serial && call->frame->times.now - claps->last_verdict < VERDICT_SHOWN) {
        const char *verdict = claps->last_points == PERFECT_POINTS ? "Perfect" : claps->last_points ? "Good" : "Miss";
        draw_text(call, (BwVec2){0, 2.4F}, 0.5F, claps->last_points ? 0x6ff2b0ff : 0xff6b7dff, verdict);
    }
}

/* The tables */

static void destroy(void *data) {
    Claps *claps = data;
    for (int which = 0; which < TEXT_SETTINGS; which++) free(claps->texts[which]);
    for (int lane = 0; lane < LANES; lane++) free(claps->lanes[lane].notes);
    free(claps);
}

static bool set(void *data, uint32_t which, BwValue value) {
    Claps *claps = data;
    if (which == SETTING_WINDOW) {
        claps->window = (BwMicros)(bw_number_of(value, 0) * 1000 + 0.5);
        return true;
    }
    char *text = which < TEXT_SETTINGS ? bw_copy(bw_text_of(value)) : NULL;
    if (!text) return false;
    free(claps->texts[which]);
    claps->texts[which] = text;
    return true;
}

static void *create(void) {
    const BwValue defaults[] = {bw_text(""), bw_text(""), bw_text("Normal"), bw_number(120)};
    Claps *claps = calloc(1, sizeof *claps);
    for (uint32_t which = 0; claps && which < BW_COUNT(defaults); which++) {
        if (!set(claps, which, defaults[which])) {
            destroy(claps);
            return NULL;
        }
    }
    return claps;
}

static bool save(void *data, BwTextSink sink) { return bw_save(data, STATE, BW_COUNT(STATE), sink); }

static bool load(void *data, BwStr state) { return bw_load(data, STATE, BW_COUNT(STATE), state); }

static Call call_to(BwInstance instance, const BwFrame *frame, const BwHostTable *host) {
    return (Call){instance.data, instance.standing.entity, instance.standing.listening, frame, host, host->context};
}

static void run(BwPhase phase, BwInstances instances, const BwFrame *frame, const BwHostTable *host) {
    for (size_t index = 0; index < instances.length; index++) {
        Call call = call_to(instances.start[index], frame, host);
        if (phase == BW_PHASE_PREPARE) prepare(&call);
        if (phase == BW_PHASE_STEP) step(&call);
        if (phase == BW_PHASE_PREPARE || phase == BW_PHASE_STEP) publish(&call);
        if (phase == BW_PHASE_DRAW) draw(&call);
        if (phase == BW_PHASE_PLAN) plan(&call);
    }
}

static void act(BwInstance instance, uint32_t action, BwValue argument, const BwFrame *frame, const BwHostTable *host) {
    (void)argument;
    Call call = call_to(instance, frame, host);
    if (action == 0) start(&call);
    publish(&call);
}

BW_ENTRY(claps) {
    static const BwComponentTable CLAPS = {
        .size = sizeof CLAPS,
        .create = create,
        .destroy = destroy,
        .set = set,
        .save = save,
        .load = load,
        .run = run,
        .act = act,
    };
    static const BwComponentTable *const COMPONENTS[] = {&CLAPS};
    static const BwPluginTable PLUGIN = {
        .size = sizeof PLUGIN,
        .version = BW_ABI_VERSION,
        .host_size = sizeof(BwHostTable),
        .info = BW_LITERAL(INFO),
        .components = {COMPONENTS, BW_COUNT(COMPONENTS)},
    };
    return &PLUGIN;
}
