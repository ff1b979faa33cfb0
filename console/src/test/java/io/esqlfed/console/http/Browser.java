package io.esqlfed.console.http;

import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assumptions.abort;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.openqa.selenium.Alert;
import org.openqa.selenium.By;
import org.openqa.selenium.UnexpectedAlertBehaviour;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.support.ui.ExpectedConditions;
import org.openqa.selenium.support.ui.Wait;
import org.openqa.selenium.support.ui.WebDriverWait;

/** Drives headless Chromium. CSS selectors name the elements, and each step waits for the page. */
final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final int WIDTH = 1440;
  private static final Duration POLL = Duration.ofMillis(50);

  private final ChromeDriver driver;

  /** Takes the paths of both programs, so that Selenium neither searches nor downloads. */
  private Browser(File chromium, File chromedriver) {
    var options =
        new ChromeOptions()
            .setBinary(chromium)
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--window-size=" + WIDTH + ",1000");
    options.setUnhandledPromptBehaviour(UnexpectedAlertBehaviour.IGNORE);
    if (new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox"); // Chromium will not start as root without it.
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(chromedriver).build(), options);
  }

  /** Skips the tests where there is no browser, except in CI. */
  static Browser start() {
    Optional<File> chromium = onPath("chromium", "chromium-browser", "google-chrome");
    Optional<File> chromedriver = onPath("chromedriver");
    if (chromium.isPresent() && chromedriver.isPresent()) {
      return new Browser(chromium.get(), chromedriver.get());
    }
    String message = "The browser tests need chromium and chromedriver on the PATH";
    assertNotEquals("true", System.getenv("CI"), message);
    System.err.println(message + "; skipping them.");
    return abort(message);
  }

  private static Optional<File> onPath(String... programs) {
    List<String> folders = List.of(System.getenv("PATH").split(File.pathSeparator));
    return Stream.of(programs)
        .flatMap(name -> folders.stream().map(folder -> new File(folder, name)))
        .filter(File::canExecute)
        .findFirst();
  }

  void open(String address) {
    driver.get(address);
  }

  /** Leaves the page, whatever it has unsaved, and restores the window's size. */
  void reset() {
    driver.get("about:blank");
    resize(WIDTH);
  }

  void resize(int width) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
  }

  void back() {
    driver.navigate().back();
  }

  /** Answers the browser's own question, which must come. */
  void answer(boolean yes) {
    Alert question =
        new WebDriverWait(driver, PATIENCE, POLL).until(ExpectedConditions.alertIsPresent());
    if (yes) {
      question.accept();
    } else {
      question.dismiss();
    }
  }

  /** Sends a click that is the second half of a double click. */
  void clickAsSecondHalf(String selector) {
    act(
        selector,
        element ->
            driver.executeScript(
                "arguments[0].dispatchEvent(new MouseEvent('click', {bubbles: true, cancelable: true, detail: 2}))",
                element));
  }

  /** Waits until an element can be reached with no scrolling to the side. */
  void expectWithinWidth(String selector) {
    expectBox(selector, "box.width > 40 && box.left >= 0 && box.right <= innerWidth");
  }

  /** Waits until an element lies within the window. */
  void expectInView(String selector) {
    expectWithinWidth(selector);
    expectBox(selector, "box.top >= 0 && box.bottom <= innerHeight");
  }

  private void expectBox(String selector, String condition) {
    String script = "const box = arguments[0].getBoundingClientRect(); return " + condition;
    await(selector)
        .until(page -> driver.executeScript(script, page.findElement(By.cssSelector(selector))));
  }

  void click(String selector) {
    act(selector, WebElement::click);
  }

  /** Replaces the text of a field. */
  void type(String selector, String text) {
    act(
        selector,
        field -> {
          field.clear();
          field.sendKeys(text);
        });
  }

  /** Sends a key to whatever has the focus. */
  void press(CharSequence key) {
    driver.switchTo().activeElement().sendKeys(key);
  }

  /** Waits until the matching elements that can be seen have just these texts or values. */
  void expect(String selector, String... texts) {
    await(selector).until(page -> texts(selector).equals(List.of(texts)));
  }

  void expectWithin(String selector, String text) {
    await(selector).until(page -> texts(selector).stream().anyMatch(shown -> shown.contains(text)));
  }

  /** Returns the errors from scripts and the content security policy since the last call. */
  List<String> consoleErrors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .filter(entry -> entry.getLevel().equals(Level.SEVERE))
        .map(LogEntry::getMessage)
        .filter(message -> !message.contains("the server responded with a status of 4"))
        .toList();
  }

  List<String> texts(String selector) {
    return driver.findElements(By.cssSelector(selector)).stream()
        .filter(WebElement::isDisplayed)
        .map(
            each ->
                each.getTagName().equals("input") ? each.getDomProperty("value") : each.getText())
        .toList();
  }

  private void act(String selector, Consumer<WebElement> action) {
    await(selector)
        .until(
            page -> {
              action.accept(page.findElement(By.cssSelector(selector)));
              return true;
            });
  }

  private Wait<WebDriver> await(String selector) {
    return new WebDriverWait(driver, PATIENCE, POLL)
        .ignoring(WebDriverException.class)
        .withMessage(() -> selector + " shows " + texts(selector) + " on " + texts("body"));
  }

  @Override
  public void close() {
    driver.quit();
  }
}
