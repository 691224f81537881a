package io.github.uidkit.customers;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import io.github.uidkit.spring.Uid;
import io.github.uidkit.spring.UidString;
import org.jspecify.annotations.Nullable;

/** A row of the table {@code customer}. */
public class Customer {
    /** MyBatis-Plus fills this, from the generator that {@code uid.mybatis-plus.generator} names. */
    @TableId(type = IdType.ASSIGN_ID)
    @UidString
    public @Nullable Long id;

    @Uid("customer-no")
    public @Nullable String number;

    /** A foreign key: text in JSON, and never filled. */
    @UidString
    public @Nullable Long referrerId;

    public @Nullable String name;
}
