package io.github.uidkit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code uid parse} takes for an ID, when the text holds other numbers too. */
class PickingTest {
    private static final String TWEET = "1541815603606036480";
    private static final String[] TWITTER = {"layout=twitter"};
    private static final String[] CHECKED = {"type=serial", "pattern={0000000}{luhn}"};

    private record Result(int exit, long decoded, String errors) {}

    private static Result parse(String input, String... settings) {
        List<String> arguments = new ArrayList<>(List.of("parse", "--json"));
        Stream.of(settings).forEach(setting -> arguments.addAll(List.of("--set", "uid." + setting)));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int exit = Main.run(
                new Terminal(new ByteArrayInputStream(input.replace("#", TWEET).getBytes(UTF_8)), out, errors),
                arguments.toArray(String[]::new));
        return new Result(exit, out.toString(UTF_8).lines().count(), errors.toString(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,qty\n@,12",
                "\uFEFFqty;Order ID\r\n12;@",
                "\"a,b\",orderId\n\"1,2\",\"@\"",
                "qty\torder_id\n12\t@",
                "+--+--+\n| id | qty |\n+--+--+\n| @ | 12 |\n"
            })
    void valueInAnIdColumnThatCannotBeReadIsAnError(String table) {
        Result result = parse(table.replace("@", "01ARZ3NDEKTSV4RRFFQ69G5FAV"), TWITTER);
        assertThat(result.errors()).contains("\"01ARZ3NDEKTSV4RRFFQ69G5FAV\" is not a decimal ID");
        assertThat(result).extracting(Result::exit, Result::decoded).containsExactly(2, 0L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://x1.test/orders/#?a=1",
                "id=#&page=2",
                "page=2&id=#&x=y",
                "id%3D#",
                "订单#失败",
                "/o/#/items",
                "/o/#?t=1798913093343",
                "주문#실패",
                "GET /orders/#.json 200",
                "order_#",
                "order-#",
                "#-1.jpg",
                "#.7z",
                "IMG#.jpg",
                "orders-#.2027-01-03.log",
                "Duplicate entry '#-1'",
                "\u001B(B\u001B[m#",
                "^[[32m#^[[0m",
                "\\u001b[32m#",
                "<td>#</td>",
                "\u001B[1;32m#\u001B[0m"
            })
    void idIsFoundInsideOtherText(String line) {
        assertThat(Run.uid("parse", "--set", "uid.layout=twitter", line.replace("#", TWEET))
                        .result())
                .contains(TWEET);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/o?a=#&b=#", "?ids=#%2C#", "订单#和#失败", "order_# and #", "/v1/#.#", "#-#"})
    void everyIdInOneValueIsFound(String line) {
        assertThat(parse(line, TWITTER))
                .extracting(Result::exit, Result::decoded)
                .containsExactly(0, 2L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"#.0", "0.#", "#O", "4bf92f35a#b7a3ce929d", "4bf92f35ab#"})
    void partOfAnotherNumberIsNotTheId(String line) {
        assertThat(parse(line, TWITTER))
                .extracting(Result::exit, Result::decoded)
                .containsExactly(2, 0L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"#.png", "img_#.png", "req-#"})
    void uuidIsFoundInAName(String name) {
        String uuid = "017f22e2-79b0-7cc3-98c4-dc0c0c07398f";
        assertThat(Run.uid("parse", name.replace("#", uuid)).result()).contains(uuid, "2022-02-22");
    }

    @Test
    void badRowAmongGoodOnesIsAnError() {
        assertThat(parse("id,qty\n#,1\nA17,12\n#,3", TWITTER))
                .extracting(Result::exit, Result::decoded)
                .containsExactly(2, 2L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "01ARZ3NDEKTSV4RRFFQ69G5FAV,12",
                "{\"id\":\"01ARZ3NDEKTSV4RRFFQ69G5FAV\",\"qty\":12}",
                "095 245 89"
            })
    void smallNumberBesideOtherValuesIsNeverTheId(String line) {
        assertThat(parse(line, TWITTER))
                .extracting(Result::exit, Result::decoded)
                .containsExactly(2, 0L);
    }

    @Test
    void smallKeyOfAnotherTableIsPassedOver() {
        assertThat(parse("id,user_id\n#,42", TWITTER))
                .extracting(Result::exit, Result::decoded)
                .containsExactly(0, 1L);
    }

    @Test
    void wrongCheckDigitInGroupsIsAnError() {
        Result result = parse("00000018\n095 245 89", CHECKED);
        assertThat(result.errors()).contains("line 2", "wrong check digit");
        assertThat(result.exit()).isEqualTo(2);
    }

    @Test
    void rightNumberInGroupsIsRead() {
        assertThat(parse("000 000 18", CHECKED)).isEqualTo(new Result(0, 1, ""));
    }
}
