package io.esqlfed.catalog.source;

import static io.esqlfed.catalog.source.SourceSettings.ROLE_ARN;
import static io.esqlfed.catalog.source.SourceSettings.ROLE_SESSION_NAME;
import static io.esqlfed.catalog.source.SourceSettings.STS_ENDPOINT;
import static io.esqlfed.catalog.source.SourceSettings.STS_REGION;
import static io.esqlfed.catalog.source.SourceSettings.TOKEN_FILE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.EsqlfedException;
import io.esqlfed.setting.SettingValues;
import io.esqlfed.storage.Requests;
import io.esqlfed.storage.s3.S3Credentials;
import io.esqlfed.storage.s3.S3Credentials.Keys;
import io.esqlfed.storage.s3.S3Credentials.TemporaryKeys;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * Exchanges a web identity token for temporary keys. STS takes that one call unsigned, so no AWS
 * SDK is needed, and Hadoop's versions differ in which one they have.
 */
record WebIdentity(URI endpoint, String roleArn, String sessionName, @Nullable String tokenFile)
    implements S3Credentials.Renewable {

  private static final String TOKEN_VARIABLE = "AWS_WEB_IDENTITY_TOKEN_FILE";
  private static final int TIMEOUT_MILLIS = 10_000;
  private static final int ATTEMPTS = 5;
  private static final long FIRST_PAUSE_MILLIS = 100;

  /** These errors are transient, although STS reports them with status 400. */
  private static final Set<String> TRANSIENT_CODES =
      Set.of("Throttling", "ThrottlingException", "RequestLimitExceeded", "IDPCommunicationError");

  /** Maps a region's prefix to the domain of its AWS partition, if that is not the usual one. */
  private static final Map<String, String> DOMAINS =
      Map.of(
          "cn-", "amazonaws.com.cn",
          "eusc-", "amazonaws.eu",
          "us-iso-", "c2s.ic.gov",
          "us-isob-", "sc2s.sgov.gov",
          "us-isof-", "csp.hci.ic.gov",
          "eu-isoe-", "cloud.adc-e.uk");

  private record StsResponse(int status, Map<String, String> fields) {
    String code() {
      return fields.getOrDefault("Code", "HTTP " + status);
    }

    boolean isTransient() {
      return status >= 500 || status == 429 || status == 408 || TRANSIENT_CODES.contains(code());
    }
  }

  static WebIdentity of(SettingValues settings, Optional<String> datasetRegion) {
    String region = settings.find(STS_REGION).or(() -> datasetRegion).orElse("us-east-1");
    String domain =
        DOMAINS.keySet().stream()
            .filter(region::startsWith)
            .findAny()
            .map(DOMAINS::get)
            .orElse("amazonaws.com");
    return new WebIdentity(
        settings.find(STS_ENDPOINT).orElse(URI.create("https://sts." + region + "." + domain)),
        settings.find(ROLE_ARN).orElseThrow(),
        settings.get(ROLE_SESSION_NAME),
        settings.find(TOKEN_FILE).orElse(null));
  }

  @Override
  public String identity() {
    return toString();
  }

  @Override
  public TemporaryKeys fetch() {
    for (int attempt = 1; ; attempt++) {
      // The token is read each time, since the platform rotates it.
      String token = readToken();
      try {
        StsResponse response = request(token);
        if (response.status == HttpURLConnection.HTTP_OK) {
          return keys(response.fields);
        } else if (!response.isTransient() || attempt == ATTEMPTS) {
          String reason =
              response.code() + ": " + response.fields.getOrDefault("Message", "no reason given");
          throw new EsqlfedException(
              "STS at %s refused role_arn %s. %s"
                  .formatted(
                      endpoint, roleArn, reason.replace(token, DataSourceDefinition.REDACTED)));
        }
      } catch (IOException e) {
        if (attempt == ATTEMPTS) {
          throw new EsqlfedException(
              "Cannot reach STS at %s: %s. Check sts_endpoint and sts_region"
                  .formatted(endpoint, e),
              e);
        }
      }
      // Executors that start together must not all retry together.
      long pause = FIRST_PAUSE_MILLIS << attempt;
      Requests.pause(ThreadLocalRandom.current().nextLong(pause / 2, pause));
    }
  }

  private StsResponse request(String token) throws IOException {
    HttpURLConnection call = post(token);
    int status = call.getResponseCode();
    try (InputStream body = status < 400 ? call.getInputStream() : call.getErrorStream()) {
      byte[] xml = body == null ? new byte[0] : body.readAllBytes();
      if (xml.length < call.getContentLengthLong()) {
        throw new EOFException("The answer ended early");
      }
      return new StsResponse(status, elements(new ByteArrayInputStream(xml)));
    }
  }

  private String readToken() {
    String file = tokenFile != null ? tokenFile : System.getenv(TOKEN_VARIABLE);
    if (file == null) {
      throw new EsqlfedException(
          "A federated identity needs a token: set token_file, or the environment variable "
              + TOKEN_VARIABLE);
    }
    try {
      String token = Files.readString(Path.of(file)).strip();
      if (token.isEmpty()) {
        throw new EsqlfedException("token_file " + file + " is empty");
      }
      return token;
    } catch (IOException e) {
      throw new EsqlfedException("Cannot read token_file " + file + ": " + e, e);
    }
  }

  private HttpURLConnection post(String token) throws IOException {
    String form =
        "Action=AssumeRoleWithWebIdentity&Version=2011-06-15&RoleArn=%s&RoleSessionName=%s&WebIdentityToken=%s"
            .formatted(
                URLEncoder.encode(roleArn, UTF_8),
                URLEncoder.encode(sessionName, UTF_8),
                URLEncoder.encode(token, UTF_8));
    HttpURLConnection call = (HttpURLConnection) endpoint.toURL().openConnection();
    call.setConnectTimeout(TIMEOUT_MILLIS);
    call.setReadTimeout(TIMEOUT_MILLIS);
    // The token goes to the configured address and nowhere else.
    call.setInstanceFollowRedirects(false);
    call.setRequestProperty("Content-Type", "application/x-www-form-urlencoded; charset=utf-8");
    call.setRequestProperty("Accept", "text/xml");
    call.setDoOutput(true);
    try (OutputStream out = call.getOutputStream()) {
      out.write(form.getBytes(UTF_8));
    }
    return call;
  }

  private TemporaryKeys keys(Map<String, String> response) {
    Function<String, String> field =
        name -> Optional.ofNullable(response.get(name)).orElseThrow(() -> missingField(name));
    try {
      return new TemporaryKeys(
          new Keys(
              field.apply("AccessKeyId"),
              field.apply("SecretAccessKey"),
              field.apply("SessionToken")),
          Instant.parse(field.apply("Expiration")));
    } catch (DateTimeParseException e) {
      throw missingField("readable Expiration");
    }
  }

  private EsqlfedException missingField(String field) {
    return new EsqlfedException(
        "The answer from STS at %s has no %s. Check sts_endpoint".formatted(endpoint, field));
  }

  /** Returns each element's text by name, or nothing if the body is not XML, as from a proxy. */
  private static Map<String, String> elements(InputStream body) {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_COALESCING, true);
    Map<String, String> elements = new HashMap<>();
    try {
      XMLStreamReader xml = factory.createXMLStreamReader(body);
      String element = "";
      while (xml.hasNext()) {
        if (xml.next() == XMLStreamConstants.START_ELEMENT) {
          element = xml.getLocalName();
        } else if (xml.isCharacters() && !xml.isWhiteSpace()) {
          elements.put(element, xml.getText().strip());
        }
      }
      return elements;
    } catch (XMLStreamException e) {
      return Map.of();
    }
  }
}
