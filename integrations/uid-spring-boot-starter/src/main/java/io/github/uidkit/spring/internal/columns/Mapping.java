package io.github.uidkit.spring.internal.columns;

import io.github.uidkit.hibernate.internal.field.FieldValues;
import io.github.uidkit.unstable.FilledField;
import java.util.List;

/** What one persistence framework knows of its entities. */
interface Mapping {
    /** Whether {@link #fields} would create no bean and wait for nothing. */
    boolean isFinished();

    /**
     * Has the framework finish its mapping, and asks it.
     *
     * @throws org.springframework.beans.factory.BeanCreationException with a {@code BeanCurrentlyInCreationException} among its
     *     causes, if the caller is itself a part of building the mapping
     */
    List<FilledField> fields(FieldValues values);
}
