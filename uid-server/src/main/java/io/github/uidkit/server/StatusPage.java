package io.github.uidkit.server;

import io.github.uidkit.Uids;
import io.github.uidkit.error.UidException;
import io.github.uidkit.layout.UidFormat;
import io.netty.util.AsciiString;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.owasp.encoder.Encode;

/** The one page for a person. It issues no ID, and needs no other file. */
record StatusPage(Uids uids, Descriptions descriptions) {
    private static final String FRAME = """
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>UidKit</title>
<link rel="icon" href="data:,">
<style>
:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 0 auto; padding: 1rem; overflow-wrap: anywhere }
main { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fill, minmax(min(18rem, 100%%), 1fr)) }
section { border: 1px solid #8886; border-radius: .4rem; padding: .75rem 1rem }
h3 { margin: 0 0 .5rem }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 1rem; margin: 0 }
dt { opacity: .75 }
dd { margin: 0 }
form { display: flex; flex-wrap: wrap; gap: .5rem; margin-bottom: 1rem }
input { flex: 1 1 14rem }
input, select, button { font: inherit; padding: .4rem; max-width: 100%% }
.bad { border-left: .3rem solid #d33; padding-left: .75rem }
</style>
<h1>UidKit</h1>
<h2>Decode an ID</h2>
<form><input name="id" aria-label="ID" placeholder="Paste an ID" value="%s" required>
<select name="name" aria-label="Generator">%s</select><button>Decode</button></form>
%s
<h2>Generators</h2>
<main>%s</main>
</html>
""";

    Reply answer(Request request) {
        String id = request.parameter("id").orElse("").strip();
        String name = request.parameter("name").orElse("default");
        String options = uids.names().stream()
                .map(each -> "<option" + (each.equals(name) ? " selected>" : ">") + Encode.forHtml(each) + "</option>")
                .collect(Collectors.joining());
        String page = FRAME.formatted(
                Encode.forHtml(id),
                options,
                id.isEmpty() ? "" : decoded(name, id),
                descriptions.generators().stream().map(StatusPage::card).collect(Collectors.joining("\n")));
        return new Reply(200, AsciiString.cached("text/html;charset=UTF-8"), page)
                .with(
                        "Content-Security-Policy",
                        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'");
    }

    private String decoded(String name, String id) {
        try {
            return "<section>" + list(descriptions.parts(name, id, UidFormat.DECIMAL)) + "</section>";
        } catch (IllegalArgumentException | UidException e) {
            return "<p class=\"bad\" role=\"alert\">" + Encode.forHtml(e.getMessage()) + "</p>";
        }
    }

    private static String card(Map<String, Object> generator) {
        Map<String, Object> rest = new LinkedHashMap<>(generator);
        String name = String.valueOf(rest.remove("name"));
        Object problem = rest.remove("problem");
        rest.remove("started", true);
        return "<section><h3>" + Encode.forHtml(name) + "</h3>"
                + (problem == null ? "" : "<p class=\"bad\">" + Encode.forHtml(problem.toString()) + "</p>")
                + list(rest) + "</section>";
    }

    private static String list(Map<String, Object> values) {
        return values.entrySet().stream()
                .map(each -> "<dt>"
                        + each.getKey()
                                .replaceAll("(?=[A-Z])", " ")
                                .toLowerCase(Locale.ROOT)
                                .replaceFirst("^id(s?)\\b", "ID$1")
                        + "<dd>"
                        + (each.getValue() instanceof Boolean yes
                                ? (yes ? "yes" : "no")
                                : Encode.forHtml(each.getValue().toString())))
                .collect(Collectors.joining("", "<dl>", "</dl>"));
    }
}
