package io.esqlfed.catalog.store;

import java.util.SortedMap;

/** Holds the definitions of one kind by name, and the error of each unreadable one. */
public record Inventory<T>(
    SortedMap<String, T> readable, SortedMap<String, UnreadableException> unreadable) {}
