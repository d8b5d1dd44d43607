/* A plugin as it was written for version 1, against the header beside it. Every later Beatwright has to run it as it
 * is, so neither file is ever edited. It goes through each table once, and shows what it was given in its outputs. */

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "beatwright.h"

#define JSON(...) #__VA_ARGS__
#define LITERAL(text) {(const uint8_t *)(text), sizeof(text) - 1}

enum { TABLE, COUNT, SHARE, LIT, TINT, SPOT, TARGET, WORDS, SETTINGS };
enum { LONGEST = 256 };

/* clang-format off */
static const char INFO[] = JSON({
    "id": "probe", "name": "Probe", "version": "1.0.0",
    "input_actions": [{"name": "Poke", "controls": ["P"]}],
    "components": [{
        "key": "probe", "name": "Probe", "version": 1,
        "settings": [
            {"key": "table", "name": "Table", "kind": "table", "default": {"text": ""}},
            {"key": "count", "name": "Count", "kind": "integer", "default": {"exact": "0"}, "min": 0, "max": 99},
            {"key": "share", "name": "Share", "kind": "number", "default": {"number": 0}, "formerly": ["part"]},
            {"key": "lit", "name": "Lit", "kind": "bool", "default": {"bool": false}},
            {"key": "tint", "name": "Tint", "kind": "color", "default": {"color": [0, 0, 0, 0]}},
            {"key": "spot", "name": "Spot", "kind": "vec2", "default": {"vec2": {"x": 0, "y": 0}}},
            {"key": "target", "name": "Target", "kind": "entity", "default": {"entity": 0}},
            {"key": "words", "name": "Words", "kind": "text", "list": true, "default": {"list": []}}
        ],
        "outputs": [
            {"key": "given", "name": "Given", "kind": "text"},
            {"key": "last_beat", "name": "Last Beat", "kind": "integer", "unit": "us"},
            {"key": "rows", "name": "Rows", "kind": "integer"},
            {"key": "poked_at", "name": "Poked At", "kind": "integer", "unit": "us"},
            {"key": "total", "name": "Total", "kind": "integer"}
        ],
        "actions": [{"name": "Add"}]
    }]
});

static const char EDITOR_INFO[] = JSON({
    "commands": [{"name": "List", "menu": "Scene/List scenes"}],
    "panels": [{"title": "Probe", "place": "side"}]
});

static const char LISTED[] = JSON({"effects": [{"effect": "write_file", "path": "Scenes.txt", "text": "Main"}]});
static const char SHOWN[] = JSON({"state": 0, "widgets": [{"kind": "label", "label": "Version 1"}]});
/* clang-format on */

typedef struct Probe {
    BwValue settings[SETTINGS];
    char table[LONGEST];
    int64_t poked_at, total;
    char given[LONGEST];
    int64_t last_beat, rows;
} Probe;

static BwStr str(const char *text) { return (BwStr){(const uint8_t *)text, strlen(text)}; }

static BwValue whole(int64_t number) { return (BwValue){.kind = BW_VALUE_KIND_EXACT, .content.exact = {number, 1}}; }

static BwValue text(const char *own) {
    return (BwValue){.kind = BW_VALUE_KIND_TEXT, .content.data = {own, strlen(own)}};
}

static double number_of(BwValue value) {
    if (value.kind != BW_VALUE_KIND_EXACT) return value.kind == BW_VALUE_KIND_NUMBER ? value.content.number : 0;
    return (double)value.content.exact.numerator / (double)value.content.exact.denominator;
}

static void copy(char to[LONGEST], const void *start, size_t length) {
    snprintf(to, LONGEST, "%.*s", (int)length, length ? (const char *)start : "");
}

static bool has(BwStr within, const char *part) {
    char own[LONGEST];
    copy(own, within.start, within.length);
    return strstr(own, part) != NULL;
}

/* A job that counts a table's rows. */

static void *begin(BwStr argument, const void *earlier, const BwJobHost *host) {
    (void)argument, (void)earlier;
    int64_t *rows = malloc(sizeof *rows);
    if (rows)
        *rows = (int64_t)host->cells(host->context, 0, str("Beat"), 0, host->row_count(host->context, 0))
                    .content.data.length;
    return rows;
}

static bool work(void *job) { return job != NULL; }

/* The component. */

static void *create(void) { return calloc(1, sizeof(Probe)); }

static bool set(void *data, uint32_t setting, BwValue value) {
    Probe *probe = data;
    if (setting == TABLE) copy(probe->table, value.content.data.start, value.content.data.length);
    probe->settings[setting] = setting == WORDS ? whole((int64_t)value.content.data.length) : value;
    return true;
}

static bool save(void *data, BwTextSink sink) {
    const Probe *probe = data;
    char state[LONGEST];
    snprintf(state, sizeof state, "{\"both\":[%" PRId64 ",%" PRId64 "]}", probe->poked_at, probe->total);
    sink.write(sink.context, str(state));
    return true;
}

static bool load(void *data, BwStr state) {
    Probe *probe = data;
    char own[LONGEST];
    copy(own, state.start, state.length);
    char *next = strchr(own, '[');
    if (!next) return false;
    probe->poked_at = strtoll(next + 1, &next, 10);
    probe->total = strtoll(next + 1, NULL, 10);
    return true;
}

static bool migrate(uint32_t version, const BwStoredTable *stored) {
    int64_t pairs = (int64_t)number_of(stored->get(stored->context, str("count")));
    stored->set(stored->context, str("count"), whole(pairs * 2));
    return version == 1;
}

static void prepare(Probe *probe, BwEntityId entity, const BwHostTable *host) {
    static const BwJobTable JOB = {sizeof JOB, begin, work, free};
    const BwValue *own = probe->settings;
    const uint8_t *tint = own[TINT].content.color.rgba;
    BwData name = host->name_of(host->context, own[TARGET].content.entity).content.data;
    snprintf(probe->given, sizeof probe->given, "%g %g %d #%02x%02x%02x%02x %g,%g %.*s %g", number_of(own[COUNT]),
             number_of(own[SHARE]), (int)own[LIT].content.integer, tint[0], tint[1], tint[2], tint[3],
             own[SPOT].content.point.x, own[SPOT].content.point.y, (int)name.length, (const char *)name.start,
             number_of(own[WORDS]));

    const BwBeatsTable *tempo = host->extension(host->context, str(BW_BEATS_EXTENSION), BW_BEATS_REVISION);
    BwData beats = host->table_column(host->context, str(probe->table), str("Beat")).content.data;
    BwValues last = {(const BwValue *)beats.start + beats.length - 1, 1};
    tempo->positions(host->context, entity, BW_ENTITY_ID_NONE, str(""), str(probe->table), last, &probe->last_beat);
    host->report_row(host->context, entity, BW_SEVERITY_WARNING, str(probe->table), 1, str("probed"));
    host->describe_timeline(host->context, entity, str("{\"mark_lanes\": [{\"name\": \"Probed\"}]}"));

    BwValue table = text(probe->table);
    const int64_t *rows = host->job(host->context, entity, &JOB, (BwValues){&table, 1}, str("null"));
    probe->rows = rows ? *rows : 0;
}

static void step(Probe *probe, BwStanding standing, const BwFrame *frame, const BwHostTable *host) {
    if (frame->times.now == frame->times.scene_start) {
        host->play_metronome(host->context, standing.entity, 120, 4, (BwCue){.at = 250000, .volume = 1});
    }
    for (size_t index = 0; index < frame->inputs.length && standing.listening; index++) {
        const BwInput *input = &frame->inputs.start[index];
        if (input->kind != BW_INPUT_KIND_DOWN || !has(input->action, "Poke")) continue;
        BwMusic music = host->music(host->context);
        probe->poked_at = music.position + (input->time - music.anchor) - frame->times.audio_offset;
        host->send(host->context, standing.entity, str("Poked"), whole(5), input->time);
    }
    for (size_t index = 0; index < frame->messages.length; index++) {
        const BwMessage *message = &frame->messages.start[index];
        if (has(message->name, "Poked"))
            host->call(host->context, standing.entity, message->from, str("Add"), message->data);
    }
}

static void draw(const Probe *probe, BwEntityId entity, const BwHostTable *host) {
    BwTransform place = {{1, 0}, {0, 1}, probe->settings[SPOT].content.point};
    BwColor tint = probe->settings[TINT].content.color;
    BwDrawItem items[] = {
        {.entity = entity, .shape = BW_SHAPE_POLYGON, .transform = place, .size = {2, 3}, .color = tint, .points = 7},
        {.entity = entity, .shape = BW_SHAPE_TEXT, .transform = place, .text = {0, 5}, .extra = 1, .bold = true},
    };
    BwDrawExtra font = {.font = {5, 9}};
    BwDrawList list = {sizeof list, {items, 2}, {&font, 1}, str("ProbeSerif.ttf")};
    host->draw(host->context, &list);
}

static void publish(const Probe *probe, BwEntityId entity, const BwHostTable *host) {
    BwValue outputs[] = {text(probe->given), whole(probe->last_beat), whole(probe->rows), whole(probe->poked_at),
                         whole(probe->total)};
    host->publish(host->context, entity, (BwValues){outputs, sizeof outputs / sizeof outputs[0]});
}

static void run(BwPhase phase, BwInstances instances, const BwFrame *frame, const BwHostTable *host) {
    for (size_t index = 0; index < instances.length; index++) {
        BwInstance own = instances.start[index];
        if (phase == BW_PHASE_PREPARE) prepare(own.data, own.standing.entity, host);
        if (phase == BW_PHASE_STEP) step(own.data, own.standing, frame, host);
        if (phase == BW_PHASE_PREPARE || phase == BW_PHASE_STEP) publish(own.data, own.standing.entity, host);
        if (phase == BW_PHASE_DRAW) draw(own.data, own.standing.entity, host);
    }
}

static void act(BwInstance own, uint32_t action, BwValue argument, const BwFrame *frame, const BwHostTable *host) {
    (void)action, (void)frame;
    ((Probe *)own.data)->total += (int64_t)number_of(argument);
    publish(own.data, own.standing.entity, host);
}

/* The editor. */

static void reply(const void *context, BwStr request, BwBytes bytes, const BwEditorHost *host, BwTextSink sink) {
    (void)context, (void)bytes;
    const char *said = has(request, "\"show\"") ? SHOWN : "{}";
    if (has(request, "\"run\"")) {
        BwStr answer = host->ask(host->context, str("{\"ask\": \"files\", \"extension\": \"scene\"}"));
        if (has(answer, "\"answer\"") && has(answer, "Scenes/Main.scene")) said = LISTED;
    }
    sink.write(sink.context, str(said));
}

const BwPluginTable *beatwright_plugin_probe(void) {
    static const BwComponentTable PROBE = {sizeof PROBE, create, free, set, save, load, run, act, NULL, migrate};
    static const BwComponentTable *const COMPONENTS[] = {&PROBE};
    static const BwEditorTable EDITOR = {.size = sizeof EDITOR, .info = LITERAL(EDITOR_INFO), .reply = reply};
    static const BwExtension EXTENSION = {LITERAL(BW_EDITOR_EXTENSION), BW_EDITOR_REVISION, &EDITOR};
    static const BwPluginTable PLUGIN = {sizeof PLUGIN, BW_ABI_VERSION,  sizeof(BwHostTable),
                                         LITERAL(INFO), {COMPONENTS, 1}, {&EXTENSION, 1}};
    return &PLUGIN;
}
