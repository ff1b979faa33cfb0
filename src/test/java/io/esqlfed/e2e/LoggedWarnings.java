package io.esqlfed.e2e;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.config.Property;

/** Listens to the connector's log. */
final class LoggedWarnings extends AbstractAppender {
  private static final String LOGGER = "io.esqlfed";

  private final List<String> messages = new CopyOnWriteArrayList<>();

  private LoggedWarnings() {
    super("warnings", null, null, false, Property.EMPTY_ARRAY);
  }

  /** Returns the warnings that are logged while the action runs. */
  static List<String> during(Runnable action) {
    var appender = new LoggedWarnings();
    appender.start();
    var logger = new LoggerConfig(LOGGER, Level.WARN, false);
    logger.addAppender(appender, Level.WARN, null);
    LoggerContext context = LoggerContext.getContext(false);
    context.getConfiguration().addLogger(LOGGER, logger);
    context.updateLoggers();
    try {
      action.run();
    } finally {
      context.getConfiguration().removeLogger(LOGGER);
      context.updateLoggers();
    }
    return appender.messages;
  }

  @Override
  public void append(LogEvent event) {
    messages.add(event.getMessage().getFormattedMessage());
  }
}
