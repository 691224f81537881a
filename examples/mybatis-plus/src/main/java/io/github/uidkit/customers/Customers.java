package io.github.uidkit.customers;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import org.apache.ibatis.annotations.Mapper;

/** The table {@code customer}. */
@Mapper
public interface Customers extends BaseMapper<Customer> {}
