package io.github.uidkit.orders;

import java.util.List;
import org.springframework.data.jpa.repository.JpaRepository;

/** The stored orders. */
interface Orders extends JpaRepository<Order, Long> {
    List<Order> findByIdBetweenOrderById(long lowest, long highest);
}
