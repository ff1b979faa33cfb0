package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.metrics;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.storage.S3Gate;
import io.esqlfed.storage.S3Server;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests the definitions in examples/datasets over small files that have AWS's key layout. */
class AwsLogsIT {
  /** Its leading zero would be lost in a number. */
  private static final String ACCOUNT = "012345678901";

  private static final String MARCH_2 =
      " %1$s >= TIMESTAMP '2026-03-02 00:00:00' AND %1$s < TIMESTAMP '2026-03-03 00:00:00'";

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @Test
  void flowLogsHaveTypedFieldsAndNullsForDashes() throws IOException {
    flowLog(
        "2026/03/02",
        "2 012345678901 eni-0a1 10.0.0.5 2001:db8::7 49152 443 6 12 5000000000 1772409600 1772409660"
            + " ACCEPT OK",
        "2 unknown eni-0a2 - - - - - - - 1772409600 1772409660 - NODATA");
    define("vpc-flow-logs");

    assertThat(spark.rows("SELECT * FROM t"))
        .containsExactly(
            "2|012345678901|eni-0a1|10.0.0.5|2001:db8::7|49152|443|6|12|5000000000"
                + "|2026-03-02T00:00:00Z|2026-03-02T00:01:00Z|ACCEPT|OK"
                + "|012345678901|eu-west-1|2026|3|2",
            "2|unknown|eni-0a2|null|null|null|null|null|null|null"
                + "|2026-03-02T00:00:00Z|2026-03-02T00:01:00Z|null|NODATA"
                + "|012345678901|eu-west-1|2026|3|2");
  }

  @Test
  void aDayOfFlowsIncludesThoseFiledAfterMidnightAndOpensNoOtherDay() throws IOException {
    flowLog("2026/03/01", flow("eni-before", "2026-03-01T12:00:00Z"));
    flowLog("2026/03/02", flow("eni-noon", "2026-03-02T12:00:00Z"));
    flowLog(
        "2026/03/03",
        flow("eni-late", "2026-03-02T23:58:00Z"),
        flow("eni-next", "2026-03-03T00:01:00Z"));
    flowLog("2026/03/04", flow("eni-after", "2026-03-04T12:00:00Z"));
    define("vpc-flow-logs");

    assertReads(
        "SELECT interface_id FROM t WHERE" + MARCH_2.formatted("start"), 2, "eni-noon", "eni-late");
  }

  @Test
  void onS3TheListingIsPrunedBelowTheAccountAndRegionWildcards() throws IOException {
    for (int day = 1; day <= 9; day++) {
      flowLog("2026/03/0" + day, flow("eni-" + day, "2026-03-0" + day + "T12:00:00Z"));
    }
    S3Server s3 = S3Server.shared();
    String bucket = s3.newBucket();
    s3.upload(bucket, "", spark.folder());
    s3.hadoopSettings().forEach(spark.session().conf()::set);
    String definition =
        definition("vpc-flow-logs").replace(spark.folder() + "/", "s3://" + bucket + "/");
    // By default the sample would hold all of these few files, leaving nothing to list.
    spark
        .reader("definition", definition, "partition_sample_size", "1")
        .load()
        .createOrReplaceTempView("t");
    s3.gate().clearCounts();

    assertReads("SELECT interface_id FROM t WHERE" + MARCH_2.formatted("start"), 2, "eni-2");
    String month = "AWSLogs/" + ACCOUNT + "/vpcflowlogs/eu-west-1/2026/03/";
    assertThat(s3.gate().keys(S3Gate.Kind.LIST))
        .filteredOn(prefix -> prefix.startsWith(month + "0"))
        .containsOnly(month + "02/", month + "03/");
  }

  @Test
  void theManualsChangesReadHourlyHivePrefixesAndACustomFormat() throws IOException {
    String key =
        "AWSLogs/aws-account-id=%s/aws-service=vpcflowlogs/aws-region=eu-west-1"
            + "/year=2026/month=03/day=02/hour=%s/flows.log.gz";
    gzip(key.formatted(ACCOUNT, "00"), "start vpc-id bytes\n1772409600 vpc-1 60\n");
    gzip(key.formatted(ACCOUNT, "05"), "start vpc-id bytes\n1772427600 vpc-1 70\n");
    load(
        definition("vpc-flow-logs")
            .replace("/*.log.gz", "/*/*.log.gz")
            .replace("day(start)", "day(start), hour(start)")
            .replace("*/vpcflowlogs", "*/aws-service=vpcflowlogs")
            .replace("\"template\"", "\"hive\"")
            .replaceAll("\"partition_path\".*", "")
            .replace("\"account\"", "\"aws-account-id\""));

    assertReads(
        "SELECT bytes, `aws-account-id` FROM t WHERE start >= TIMESTAMP '2026-03-02 05:00:00'",
        1,
        "70|012345678901");
  }

  @Test
  void cloudTrailRecordsAreRowsAndTheirOpenEndedPartsAreJsonText() throws IOException {
    trail(
        "2026/03/02",
        """
        {"eventVersion":"1.10","userIdentity":{"type":"AssumedRole","accountId":"012345678901",\
        "sessionContext":{"attributes":{"mfaAuthenticated":"true"}}},\
        "eventTime":"2026-03-02T08:15:00Z","eventName":"GetObject",\
        "sourceIPAddress":"athena.amazonaws.com","requestParameters":{"key":"a/b.csv","n":[1,2]},\
        "responseElements":null,"readOnly":true,"sessionCredentialFromConsole":"true",\
        "resources":[{"type":"AWS::S3::Object","ARN":"arn:aws:s3:::shop/a/b.csv"}],"newField":1}""",
        """
        {"eventVersion":"1.08","userIdentity":{"type":"Root"},"eventTime":"2026-03-02T08:16:00Z",\
        "eventName":"DeleteTrail","errorCode":"AccessDenied","readOnly":false}""");
    gzip("AWSLogs/" + ACCOUNT + "/CloudTrail-Digest/eu-west-1/2026/03/02/d.json.gz", "{\"a\":1}");
    define("cloudtrail");

    assertThat(
            spark.rows(
                """
                SELECT eventTime, eventVersion, userIdentity.type, userIdentity.accountId,
                  get_json_object(userIdentity.sessionContext, '$.attributes.mfaAuthenticated'),
                  sourceIPAddress, requestParameters, responseElements, errorCode, readOnly,
                  sessionCredentialFromConsole, resources[0].ARN, account, region
                FROM t"""))
        .containsExactly(
            "2026-03-02T08:15:00Z|1.10|AssumedRole|012345678901|true|athena.amazonaws.com"
                + "|{\"key\":\"a/b.csv\",\"n\":[1,2]}|null|null|true|true"
                + "|arn:aws:s3:::shop/a/b.csv|012345678901|eu-west-1",
            "2026-03-02T08:16:00Z|1.08|Root|null|null|null|null|null|AccessDenied|false|null"
                + "|null|012345678901|eu-west-1");
  }

  @Test
  void aDayOfCloudTrailIncludesEventsDeliveredWeeksLate() throws IOException {
    trail("2026/03/01", apiCall("before", "2026-03-01T12:00:00Z"));
    trail("2026/03/02", apiCall("prompt", "2026-03-02T12:00:00Z"));
    trail("2026/04/01", apiCall("redelivered", "2026-03-02T13:00:00Z"));
    trail("2026/04/02", apiCall("after", "2026-04-02T12:00:00Z"));
    define("cloudtrail");

    assertReads(
        "SELECT eventID FROM t WHERE" + MARCH_2.formatted("eventTime"), 2, "prompt", "redelivered");
  }

  @Test
  void albEntriesAreReadWhetherTheyHaveFewerOrMoreFieldsThanAreDeclared() throws IOException {
    albLog("2026/03/01", albEntry("2026-03-01T10:00:00.123456Z"));
    albLog(
        "2026/03/02",
        "http 2026-03-02T10:00:00.000001Z app/shop/1a2b 192.0.2.9:4000 - -1 -1 -1 400 - 0 272"
            + " \"- http://shop.example.com:80- -\" \"-\" - - - \"-\" \"-\" \"-\" -"
            + " 2026-03-02T09:59:59.900000Z \"-\" \"-\" \"-\" \"-\" \"-\" \"Severe\" \"BadMethod\""
            + " TID_9f \"-\" \"-\" \"-\"");
    define("alb");

    assertThat(spark.rows("SELECT * FROM t ORDER BY time"))
        .containsExactly(
            "https|2026-03-01T10:00:00.123456Z|app/shop/1a2b|192.0.2.7:5100|10.0.1.8:80"
                + "|0.001|0.25|0.0|200|200|310|1820"
                + "|GET https://shop.example.com:443/?q=\\x22a\\x22 HTTP/1.1|Agent/1.0 (a, b)"
                + "|TLS_AES_128_GCM_SHA256|TLSv1.3|arn:group|Root=1-ab|shop.example.com"
                + "|session-reused|3|2026-03-01T10:00:00.123456Z|waf,forward|null|null"
                + "|10.0.1.8:80|200|null|null|null|012345678901|eu-west-1|2026|3|1",
            "http|2026-03-02T10:00:00.000001Z|app/shop/1a2b|192.0.2.9:4000|null"
                + "|-1.0|-1.0|-1.0|400|null|0|272|- http://shop.example.com:80- -|null"
                + "|null|null|null|null|null|null|null|2026-03-02T09:59:59.900Z|null|null|null"
                + "|null|null|Severe|BadMethod|TID_9f|012345678901|eu-west-1|2026|3|2");
  }

  @Test
  void aDayOfAlbRequestsOpensNoOtherDayAndNoOtherKindOfLog() throws IOException {
    albLog("2026/03/01", albEntry("2026-03-01T12:00:00Z"));
    albLog("2026/03/02", albEntry("2026-03-02T12:00:00Z"));
    albLog("2026/03/03", albEntry("2026-03-02T23:59:00Z"), albEntry("2026-03-03T00:01:00Z"));
    albLog("2026/03/04", albEntry("2026-03-04T12:00:00Z"));
    gzip(albKey("2026/03/02").replace("_app.", "_net."), "tls 2.0 2026-03-02T12:00:00 net/edge/9z");
    define("alb");

    assertReads(
        "SELECT time FROM t WHERE" + MARCH_2.formatted("time"),
        2,
        "2026-03-02T12:00:00Z",
        "2026-03-02T23:59:00Z");
  }

  @Test
  void cloudFrontLogsSkipTheirHeadersAndArePrunedByFileName() throws IOException {
    gzip("cloudfront/E2SHOP.2026-03-01-23.a1.gz", cloudFrontLog("2026-03-01"));
    gzip("cloudfront/E2SHOP.2026-03-02-23.b2.gz", cloudFrontLog("2026-03-02"));

    assertReads(
        define("cloudfront").where("_file.name LIKE 'E2SHOP.2026-03-02-%'"),
        1,
        "2026-03-02|23:59:58|AMS1-P2|1520|2001:db8::9|GET|d1.cloudfront.net|/a%20b.png|0|null"
            + "|curl/8.9|v=2|null|Error|id1==|shop.example.com|https|96|0.031|null|TLSv1.3"
            + "|TLS_AES_128_GCM_SHA256|Miss|HTTP/2.0|null|null|50211|0.03|ClientCommError"
            + "|image/png|4000|0|1023");
  }

  @Test
  void aDayOfCloudFrontV2OpensThatDayAndTheNext() throws IOException {
    for (int day = 1; day <= 5; day++) {
      gzip(
          "AWSLogs/%s/CloudFront/E2SHOP/2026/03/0%2$d/E2SHOP.2026-03-0%2$d-23.c3.gz"
              .formatted(ACCOUNT, day),
          cloudFrontLog("2026-03-0" + day));
    }
    define("cloudfront-v2");

    assertReads(
        "SELECT date, sc_bytes, account, distribution FROM t WHERE date = DATE '2026-03-02'",
        2,
        "2026-03-02|1520|012345678901|E2SHOP");
  }

  @Test
  void cloudFrontV2BindsTheFieldsThatEachFileLists() throws IOException {
    String key = "AWSLogs/" + ACCOUNT + "/CloudFront/E2SHOP/2026/03/02/E2SHOP.2026-03-02-23.%s.gz";
    gzip(key.formatted("a1"), cloudFrontLog("2026-03-02"));
    gzip(
        key.formatted("b2"),
        "#Version: 1.0\n#Fields: timestamp(ms) cs-bytes date sc-bytes\n1772495998000\t7\t2026-03-02\t9\n");
    define("cloudfront-v2");

    assertThat(spark.rows("SELECT sc_bytes, cs_bytes, cs_host FROM t"))
        .containsExactlyInAnyOrder("1520|96|d1.cloudfront.net", "9|7|null");

    gzip(key.formatted("c3"), "#Fields: date sc-bytes\n2026-03-02\t5\t9\n");
    assertThat(SparkExtension.failure(() -> spark.rows("SELECT sc_bytes FROM t")))
        .contains("c3.gz", "3 fields, not 2");
  }

  @Test
  void firehoseEventsAreReadWithNothingBetweenThemAndFromNeighbouringHours() throws IOException {
    String object = "events/2026/03/%s/shop-1-2026-03-02-10-00-00-5f0c";
    spark.write(object.formatted("02/08"), event("a", "2026-03-02T08:10:00Z"));
    spark.write(
        object.formatted("02/09"),
        event("b", "2026-03-02T09:58:00Z") + event("c", "2026-03-02T10:02:00Z"));
    gzip(object.formatted("02/14") + ".gz", event("d", "2026-03-02T10:30:00Z"));
    spark.write(object.formatted("03/11"), event("e", "2026-03-03T11:00:00Z"));
    spark.write("events/processing-failed/2026/03/02/shop-1", "{\"attemptsMade\":4}");
    define("firehose");

    assertReads(
        "SELECT id, time, detail_type, account, resources[0], detail, hour FROM t"
            + " WHERE time >= TIMESTAMP '2026-03-02 10:00:00'"
            + " AND time < TIMESTAMP '2026-03-02 11:00:00'",
        2,
        "c|2026-03-02T10:02:00Z|Order Placed|012345678901|arn:order|{\"note\":\"}{\"}|9",
        "d|2026-03-02T10:30:00Z|Order Placed|012345678901|arn:order|{\"note\":\"}{\"}|14");
    assertThat(spark.rows("SELECT count(*) FROM t")).containsExactly("5");
  }

  /** Makes an example the view {@code t}, changing nothing but its bucket. */
  private Dataset<Row> define(String example) throws IOException {
    return load(definition(example));
  }

  private String definition(String example) throws IOException {
    return Files.readString(Path.of("examples/datasets", example + ".json"))
        .replace("s3://my-bucket", spark.folder().toString());
  }

  private Dataset<Row> load(String definition) {
    Dataset<Row> data = spark.reader("definition", definition).load();
    data.createOrReplaceTempView("t");
    return data;
  }

  private void assertReads(String query, long files, String... rows) {
    assertReads(spark.sql(query), files, rows);
  }

  private static void assertReads(Dataset<Row> result, long files, String... rows) {
    assertThat(SparkExtension.rows(result)).containsExactlyInAnyOrder(rows);
    assertThat(metrics(result)).containsEntry("files_read", files);
  }

  private void flowLog(String day, String... records) throws IOException {
    String header =
        "version account-id interface-id srcaddr dstaddr srcport dstport protocol packets bytes"
            + " start end action log-status\n";
    gzip(
        key("vpcflowlogs", day, "fl-0c4_%sT0000Z_9a1b.log.gz"),
        header + String.join("\n", records) + "\n");
  }

  private static String flow(String networkInterface, String start) {
    long second = Instant.parse(start).getEpochSecond();
    return "2 %s %s 10.0.0.5 10.0.0.6 49152 443 6 1 60 %d %d ACCEPT OK"
        .formatted(ACCOUNT, networkInterface, second, second + 300);
  }

  private void trail(String day, String... records) throws IOException {
    gzip(
        key("CloudTrail", day, "%sT0820Z_Qx7.json.gz"),
        "{\"Records\":[" + String.join(",", records) + "]}");
  }

  private static String apiCall(String id, String time) {
    return "{\"eventID\":\"%s\",\"eventTime\":\"%s\"}".formatted(id, time);
  }

  private void albLog(String day, String... entries) throws IOException {
    gzip(albKey(day), String.join("\n", entries) + "\n");
  }

  private static String albKey(String day) {
    return key("elasticloadbalancing", day, "app.shop.1a2b_%sT1005Z_10.0.0.2_k3v.log.gz");
  }

  /** Returns an entry in the older format, which lacks {@code conn_trace_id}. */
  private static String albEntry(String time) {
    return """
        https %1$s app/shop/1a2b 192.0.2.7:5100 10.0.1.8:80 0.001 0.250 0.000 200 200 310 1820 \
        "GET https://shop.example.com:443/?q=\\x22a\\x22 HTTP/1.1" "Agent/1.0 (a, b)" \
        TLS_AES_128_GCM_SHA256 TLSv1.3 arn:group "Root=1-ab" "shop.example.com" "session-reused" \
        3 %1$s "waf,forward" "-" "-" "10.0.1.8:80" "200" "-" "-\""""
        .formatted(time);
  }

  private static String cloudFrontLog(String date) {
    String entry =
        " 23:59:58 AMS1-P2 1520 2001:db8::9 GET d1.cloudfront.net /a%20b.png 000 - curl/8.9 v=2 -"
            + " Error id1== shop.example.com https 96 0.031 - TLSv1.3 TLS_AES_128_GCM_SHA256 Miss"
            + " HTTP/2.0 - - 50211 0.030 ClientCommError image/png 4000 0 1023\n";
    String fields =
        "date time x-edge-location sc-bytes c-ip cs-method cs(Host) cs-uri-stem sc-status cs(Referer)"
            + " cs(User-Agent) cs-uri-query cs(Cookie) x-edge-result-type x-edge-request-id x-host-header"
            + " cs-protocol cs-bytes time-taken x-forwarded-for ssl-protocol ssl-cipher"
            + " x-edge-response-result-type cs-protocol-version fle-status fle-encrypted-fields c-port"
            + " time-to-first-byte x-edge-detailed-result-type sc-content-type"
            + " sc-content-len sc-range-start sc-range-end";
    return "#Version: 1.0\n#Fields: " + fields + "\n" + date + entry.replace(' ', '\t');
  }

  private static String event(String id, String time) {
    return """
        {"version":"0","id":"%s","detail-type":"Order Placed","source":"shop","account":"%s",\
        "time":"%s","region":"eu-west-1","resources":["arn:order"],"detail":{"note":"}{"}}"""
        .formatted(id, ACCOUNT, time);
  }

  /**
   * Returns a key in the layout that three services share. {@code ending} takes the day's digits.
   */
  private static String key(String service, String day, String ending) {
    return "AWSLogs/%1$s/%2$s/eu-west-1/%3$s/%1$s_%2$s_eu-west-1_%4$s"
        .formatted(ACCOUNT, service, day, ending.formatted(day.replace("/", "")));
  }

  private void gzip(String key, String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    spark.write(key, bytes.toByteArray());
  }
}
