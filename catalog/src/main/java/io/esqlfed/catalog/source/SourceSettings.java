package io.esqlfed.catalog.source;

import io.esqlfed.EsqlfedException;
import io.esqlfed.setting.Input;
import io.esqlfed.setting.Setting;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Declares every setting of a data source. */
public final class SourceSettings {
  static final Setting<Auth> AUTH =
      Setting.named("auth", Input.oneOf(Auth.class))
          .byDefault("auto")
          .help(
              "How to authenticate. With auto the other settings decide, and with none of them the cluster's own credentials are used.");
  static final Setting<String> ACCESS_KEY =
      Setting.named("access_key", Input.secret()).help("The key id of static credentials.");
  static final Setting<String> SECRET_KEY =
      Setting.named("secret_key", Input.secret()).help("The secret of static credentials.");
  static final Setting<String> SESSION_TOKEN =
      Setting.named("session_token", Input.secret())
          .advanced()
          .help("The token that comes with temporary static credentials.");
  static final Setting<String> ROLE_ARN =
      Setting.named(
              "role_arn",
              Input.matching("arn:\\S+", "an ARN such as arn:aws:iam::123456789012:role/reader"))
          .help("The role that a federated identity assumes.");
  static final Setting<String> ROLE_SESSION_NAME =
      Setting.named(
              "role_session_name",
              Input.matching("[\\w+=,.@-]{2,64}", "2 to 64 letters, digits or any of _+=,.@-"))
          .byDefault("esqlfed")
          .advanced()
          .help("What the role's audit trail calls the session.");
  static final Setting<URI> STS_ENDPOINT =
      Setting.named("sts_endpoint", Input.nonEmptyText().map(SourceSettings::url))
          .whenUnset("sts_region gives the address")
          .advanced()
          .help("The address of the service that exchanges the token for keys.");
  static final Setting<String> STS_REGION =
      Setting.named("sts_region", Input.region())
          .whenUnset("the dataset's region is used, or else us-east-1")
          .advanced()
          .help("The region whose STS is called.");
  static final Setting<String> TOKEN_FILE =
      Setting.named("token_file", Input.nonEmptyText())
          .whenUnset("$AWS_WEB_IDENTITY_TOKEN_FILE names it")
          .advanced()
          .help("The file that holds the web identity token, on the driver and on each executor.");
  static final Setting<String> JWT_AUDIENCE =
      Setting.named("jwt_audience", Input.nonEmptyText())
          .advanced()
          .help(
              "Accepted in Elasticsearch's definitions, and not used: whoever issues the token sets its audience.");

  static final Setting<URI> ENDPOINT =
      Setting.named("endpoint", Input.nonEmptyText().map(SourceSettings::url))
          .whenUnset("AWS is used")
          .help("The address of an S3-compatible store.");
  static final Setting<AddressingStyle> ADDRESSING_STYLE =
      Setting.named("addressing_style", Input.oneOf(AddressingStyle.class))
          .byDefault("auto")
          .advanced()
          .help(
              "Whether the bucket goes in the path or the host name. With auto, in the path when endpoint is set.");
  static final Setting<String> REGION =
      Setting.named("region", Input.region())
          .whenUnset("the region is discovered")
          .help("The region of datasets that set none.");

  /** These are the settings of static credentials, and the only secrets. */
  public static final List<Setting<String>> SECRETS =
      List.of(ACCESS_KEY, SECRET_KEY, SESSION_TOKEN);

  static final List<Setting<?>> FEDERATED =
      List.of(ROLE_ARN, ROLE_SESSION_NAME, STS_ENDPOINT, STS_REGION, TOKEN_FILE, JWT_AUDIENCE);

  /** The manual and the form show the settings in this order. */
  public static final List<Setting<?>> ALL =
      Stream.of(List.of(AUTH), SECRETS, FEDERATED, List.of(ENDPOINT, ADDRESSING_STYLE, REGION))
          .<Setting<?>>flatMap(List::stream)
          .toList();

  private SourceSettings() {}

  /** Defaults to HTTPS. The error does not quote the endpoint, which might hold a password. */
  private static URI url(String endpoint) {
    String expected = "write it as https://host or http://host:port, with no user name or query";
    try {
      URI url = new URI(endpoint.contains("://") ? endpoint : "https://" + endpoint);
      boolean isWeb =
          Set.of("http", "https")
              .contains(String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT));
      String authority = url.getRawAuthority();
      if (!isWeb || authority == null || authority.contains("@") || url.getRawQuery() != null) {
        throw new EsqlfedException(expected);
      }
      return url;
    } catch (URISyntaxException e) {
      throw new EsqlfedException(expected);
    }
  }
}
