package io.github.uidkit.spring.internal.web;

import io.github.uidkit.spring.UidPublic;
import io.github.uidkit.spring.UidString;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.core.convert.ConversionException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;

/** {@code @Uid}, {@code @UidString} and {@code @UidPublic} for Jackson 3, which shares no type with Jackson 2. */
public final class Jackson3 {
    private Jackson3() {}

    private static IdText text(BeanProperty property, @Nullable PublicTokens tokens) {
        return IdText.of(
                property.getAnnotation(UidString.class),
                property.getAnnotation(UidPublic.class),
                tokens,
                resolvable(property.getType()));
    }

    private static ResolvableType resolvable(JavaType type) {
        Class<?> raw = type.getRawClass();
        return raw.getTypeParameters().length == 1 && type.containedTypeCount() == 1
                ? ResolvableType.forClassWithGenerics(raw, resolvable(type.containedType(0)))
                : ResolvableType.forClass(raw);
    }

    /** Writes one property. */
    public static final class Writer extends ValueSerializer<Object> {
        @org.springframework.beans.factory.annotation.Autowired(required = false)
        @Nullable
        PublicTokens tokens;

        private IdText text = IdText.PLAIN;

        @Override
        public ValueSerializer<?> createContextual(SerializationContext context, BeanProperty property) {
            if (IdText.isLeftToJackson(
                    property::getAnnotation, property.getType().getRawClass())) {
                return context.findPrimaryPropertySerializer(property.getType(), property);
            }
            Writer bound = new Writer();
            bound.text = text(property, tokens);
            return bound;
        }

        @Override
        public void serialize(Object value, JsonGenerator json, SerializationContext context) {
            context.writeValue(json, text.write(value));
        }
    }

    /** Reads one property. */
    public static final class Reader extends ValueDeserializer<Object> {
        @org.springframework.beans.factory.annotation.Autowired(required = false)
        @Nullable
        PublicTokens tokens;

        private IdText text = IdText.PLAIN;

        @Override
        public ValueDeserializer<?> createContextual(DeserializationContext context, BeanProperty property) {
            Reader bound = new Reader();
            bound.text = text(property, tokens);
            return bound;
        }

        @Override
        public @Nullable Object deserialize(JsonParser json, DeserializationContext context) {
            try {
                return text.read(context.readValue(json, Object.class));
            } catch (IllegalArgumentException | ConversionException e) {
                return context.reportInputMismatch(this, "%s", e.getMessage());
            }
        }

        @Override
        public @Nullable Object getNullValue(DeserializationContext context) {
            return text.nothing();
        }
    }
}
