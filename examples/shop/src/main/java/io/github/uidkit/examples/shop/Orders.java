package io.github.uidkit.examples.shop;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import org.apache.ibatis.annotations.Mapper;

/** The sharded table {@code orders}. */
@Mapper
public interface Orders extends BaseMapper<Order> {}
