package io.esqlfed.discovery;

import java.util.ArrayList;
import java.util.List;

/** Holds the files that one step of a listing found, and the folders to list next. */
record SearchResults(List<Match> matches, List<Search> searches) {
  SearchResults() {
    this(new ArrayList<>(), new ArrayList<>());
  }
}
