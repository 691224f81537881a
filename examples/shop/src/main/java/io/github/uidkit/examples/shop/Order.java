package io.github.uidkit.examples.shop;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import io.github.uidkit.spring.Uid;
import io.github.uidkit.spring.UidPublic;
import org.jspecify.annotations.Nullable;

/** A row of {@code orders}, which ShardingSphere spreads over four tables. */
@TableName("orders")
public class Order {
    /** Its lowest bits are the user's, so it leads to the user's table. Outside it is a token. */
    @TableId(type = IdType.INPUT)
    @Uid(value = "orders", key = "userId")
    @UidPublic("orders")
    public @Nullable Long id;

    public long userId;

    /** For people to read out. It does not tell the day's volume. */
    @Uid("order-no")
    public @Nullable String number;

    public @Nullable String item;
}
