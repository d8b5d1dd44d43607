/* What nearly every Beatwright plugin in C needs, over the generated beatwright.h. None of it is part of the ABI. */

#ifndef BEATWRIGHT_HELPERS_H
#define BEATWRIGHT_HELPERS_H

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "beatwright.h"

/* Starts the definition of the entry point of the library that is called `name`. */
#ifdef _WIN32
#define BW_ENTRY(name) __declspec(dllexport) const BwPluginTable *beatwright_plugin_##name(void)
#else
#define BW_ENTRY(name) __attribute__((visibility("default"))) const BwPluginTable *beatwright_plugin_##name(void)
#endif

/* Initialises a BwStr from a string literal or a char array, also in a static table. */
#define BW_LITERAL(text) {(const uint8_t *)(text), sizeof(text) - 1}

/* Its arguments as a string literal, so that JSON needs no escaped quotes. */
#define BW_JSON(...) #__VA_ARGS__

#define BW_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Text */

static inline BwStr bw_str(const char *text) { return (BwStr){(const uint8_t *)text, strlen(text)}; }

static inline bool bw_equals(BwStr text, const char *other) {
    return text.length == strlen(other) && (text.length == 0 || memcmp(text.start, other, text.length) == 0);
}

/* A copy with a terminator, for the caller to free. Null if there is no memory. */
static inline char *bw_copy(BwStr text) {
    char *copy = calloc(text.length + 1, 1);
    return copy && text.length ? memcpy(copy, text.start, text.length) : copy;
}

/* Values */

static inline BwValue bw_bool(bool on) { return (BwValue){.kind = BW_VALUE_KIND_BOOL, .content.integer = on}; }

static inline BwValue bw_integer(int64_t whole) {
    return (BwValue){.kind = BW_VALUE_KIND_EXACT, .content.exact = {whole, 1}};
}

static inline BwValue bw_number(double number) {
    return (BwValue){.kind = BW_VALUE_KIND_NUMBER, .content.number = number};
}

/* It points to `text`, and does not copy it. */
static inline BwValue bw_text(const char *text) {
    return (BwValue){.kind = BW_VALUE_KIND_TEXT, .content.data = {text, strlen(text)}};
}

/* A value's number, exact or not, or `otherwise` if it has none. */
static inline double bw_number_of(BwValue value, double otherwise) {
    if (value.kind == BW_VALUE_KIND_NUMBER) return value.content.number;
    if (value.kind != BW_VALUE_KIND_EXACT) return otherwise;
    return (double)value.content.exact.numerator / (double)value.content.exact.denominator;
}

/* A value's text, which is empty if it has none. */
static inline BwStr bw_text_of(BwValue value) {
    if (value.kind != BW_VALUE_KIND_TEXT) return bw_str("");
    return (BwStr){value.content.data.start, value.content.data.length};
}

/* A list's items, of which any other value has none. */
static inline BwValues bw_items_of(BwValue value) {
    if (value.kind != BW_VALUE_KIND_LIST) return (BwValues){0};
    return (BwValues){value.content.data.start, value.content.data.length};
}

/* Time */

/* The position in the song that the player hears at a moment. Judge a press by this, with the press's own time. */
static inline BwSongTime bw_heard(const BwMusic *music, const BwTimes *times, BwGameTime moment) {
    if (moment > music->runs_until) moment = music->runs_until;
    if (moment < music->runs_from) moment = music->runs_from;
    return music->position + (moment - music->anchor) - times->audio_offset;
}

/* The position to draw in this frame. */
static inline BwSongTime bw_shown(const BwMusic *music, const BwTimes *times) {
    return bw_heard(music, times, times->now) + times->visual_offset;
}

/* The moment at which the player hears a position, unless a pause comes first. */
static inline BwGameTime bw_moment_of(const BwMusic *music, const BwTimes *times, BwSongTime heard) {
    return music->anchor + (heard + times->audio_offset - music->position);
}

/* Drawing */

/* A colour from 0xrrggbbaa. */
static inline BwColor bw_color(uint32_t rgba) {
    return (BwColor){{(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 8), (uint8_t)rgba}};
}

/* A filled shape of one colour, to change further. */
static inline BwDrawItem bw_item(BwEntityId entity, BwShape shape, BwVec2 center, BwVec2 size, BwColor color) {
    return (BwDrawItem){.entity = entity,
                        .shape = shape,
                        .transform = {{1, 0}, {0, 1}, center},
                        .size = size,
                        .color = color,
                        .end_color = color,
                        .align = 0.5F,
                        .region = {{0, 0}, {1, 1}},
                        .points = 3};
}

/* Draws one item with its text or its image's path, which may be empty. */
static inline void bw_draw(const BwHostTable *host, BwDrawItem item, const char *text) {
    item.text = (BwTextSpan){0, (uint32_t)strlen(text)};
    BwDrawList list = {.size = sizeof list, .items = {&item, 1}, .text = bw_str(text)};
    host->draw(host->context, &list);
}

/* JSON */

static inline void bw_write(BwTextSink sink, const char *text) { sink.write(sink.context, bw_str(text)); }

/* Writes text in quotes, with whatever JSON needs escaped. */
static inline void bw_write_quoted(BwTextSink sink, const char *text) {
    bw_write(sink, "\"");
    for (; *text; text++) {
        char spelling[8] = {*text};
        if (*text == '"' || *text == '\\' || (uint8_t)*text < ' ') {
            snprintf(spelling, sizeof spelling, "\\u%04x", (unsigned)*text);
        }
        bw_write(sink, spelling);
    }
    bw_write(sink, "\"");
}

/* Text that grows. It starts as zeros, and its owner frees `start`. */
typedef struct BwBuffer {
    uint8_t *start;
    size_t length;
    bool ran_out_of_memory;
} BwBuffer;

static inline void bw_append(void *context, BwStr text) {
    BwBuffer *buffer = context;
    uint8_t *grown = realloc(buffer->start, buffer->length + text.length + 1);
    buffer->ran_out_of_memory |= !grown;
    if (!grown) return;
    if (text.length) memcpy(grown + buffer->length, text.start, text.length);
    buffer->start = grown;
    buffer->length += text.length;
}

static inline BwTextSink bw_sink_into(BwBuffer *buffer) { return (BwTextSink){buffer, bw_append}; }

/* An int64_t in a component's struct that is part of its state. For state of other kinds, use a JSON library. */
typedef struct BwStateField {
    const char *key;
    size_t offset;
} BwStateField;

/* Does the work of `save` for a component whose state is such fields. */
static inline bool bw_save(const void *data, const BwStateField *fields, size_t count, BwTextSink sink) {
    bw_write(sink, "{");
    for (size_t index = 0; index < count; index++) {
        int64_t value = 0;
        char digits[32];
        memcpy(&value, (const char *)data + fields[index].offset, sizeof value);
        snprintf(digits, sizeof digits, ":%" PRId64 "%s", value, index + 1 < count ? "," : "");
        bw_write_quoted(sink, fields[index].key);
        bw_write(sink, digits);
    }
    bw_write(sink, "}");
    return true;
}

/* Does the work of `load` for what bw_save wrote. A field that an older build did not save stays as it is. */
static inline bool bw_load(void *data, const BwStateField *fields, size_t count, BwStr state) {
    char *text = bw_copy(state);
    if (!text) return false;
    for (size_t index = 0; index < count; index++) {
        char key[128];
        snprintf(key, sizeof key, "\"%s\":", fields[index].key);
        const char *found = strstr(text, key);
        if (!found) continue;
        int64_t value = strtoll(found + strlen(key), NULL, 10);
        memcpy((char *)data + fields[index].offset, &value, sizeof value);
    }
    free(text);
    return true;
}

#endif /* BEATWRIGHT_HELPERS_H */
