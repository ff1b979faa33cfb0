package io.esqlfed.discovery;

import java.util.ArrayList;
import java.util.List;

/** What one step of a listing gives: files, and folders to list next. */
record SearchResults(List<Match> matches, List<Search> searches) {
  SearchResults() {
    this(new ArrayList<>(), new ArrayList<>());
  }
}
