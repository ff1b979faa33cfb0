package io.esqlfed.catalog.access;

import java.util.Locale;

/** Lists the kinds of definition on which privileges are held. */
public enum Subjects {
  DATASETS("dataset", "manage_dataset"),
  DATA_SOURCES("data source", "manage");

  public final String noun;

  /** This one word stands for several privileges. */
  final String manage;

  Subjects(String noun, String manage) {
    this.noun = noun;
    this.manage = manage;
  }

  /** Returns the field that lists them in JSON. */
  public String field() {
    return name().toLowerCase(Locale.ROOT);
  }
}
