package dev.inquest.acceptance.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.harness.Product;
import dev.inquest.testing.Needs;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** The pages, in a real browser. */
class PageTest {
  @TempDir static Path work;
  private static ChromeDriver browser;

  @BeforeAll
  static void startBrowser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Needs.program("chromium", "chromium-browser").toFile())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--user-data-dir=" + work.resolve("profile"));
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(Needs.program("chromedriver").toFile())
                .build(),
            options);
  }

  @AfterAll
  static void stopBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  @Test
  void aHostileLogIsPlainTextAndThePageAsksForNothing() throws Exception {
    open("explain", HostileCrash.evidence());

    assertThat(browser.findElement(By.tagName("dl")).getText()).contains(HostileCrash.MARKUP);
    assertThat(browser.findElements(By.cssSelector("img, a, main script"))).isEmpty();
    assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
        .isEqualTo(0L);
    assertThat(browser.findElements(By.cssSelector(".bytes td")))
        .extracting(WebElement::getText)
        .containsExactly("<script>".split(""));
    assertThat(browser.findElements(By.cssSelector("svg circle.marked"))).isNotEmpty();
  }

  @Test
  void theKeyboardSwitchesBetweenLightAndDark() throws Exception {
    open("explain", HostileCrash.evidence());
    String before = browser.findElement(By.tagName("body")).getCssValue("background-color");

    new Actions(browser).sendKeys(Keys.TAB, Keys.ENTER).perform();

    assertThat(browser.findElement(By.tagName("body")).getCssValue("background-color"))
        .isNotEqualTo(before);
  }

  @Test
  void theTableOfBugsCanBeSearched() {
    open("triage", Needs.checkout().resolve("testdata/logs"));
    WebElement table = browser.findElement(By.tagName("figure"));
    List<WebElement> rows = table.findElements(By.cssSelector("tbody tr"));
    WebElement wanted = rows.get(rows.size() - 1);

    table.findElement(By.tagName("input")).sendKeys(wanted.getText());

    assertThat(rows)
        .hasSizeGreaterThan(1)
        .filteredOn(WebElement::isDisplayed)
        .containsExactly(wanted);
  }

  private static void open(String command, Path input) {
    Path page = work.resolve(command + ".html");
    Product.inquest(work, command, "--output", page, input).succeeded();
    browser.get(page.toUri().toString());
  }
}
