package io.github.uidkit.orders;

import io.github.uidkit.Uids;
import io.github.uidkit.layout.UidRange;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** The HTTP routes. */
@RestController
@RequestMapping("/orders")
class OrderController {
    private final Orders orders;
    private final Uids uids;

    OrderController(Orders orders, Uids uids) {
        this.orders = orders;
        this.uids = uids;
    }

    record NewOrder(@Nullable String item) {}

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    Order create(@RequestBody NewOrder order) {
        String item = order.item();
        if (item == null || item.isBlank()) {
            throw new ResponseStatusException(HttpStatus.BAD_REQUEST, "Name an item: {\"item\":\"tea\"}.");
        }
        return orders.save(new Order(item));
    }

    @GetMapping("/{id}")
    ResponseEntity<Order> one(@PathVariable long id) {
        return ResponseEntity.of(orders.findById(id));
    }

    /** The orders of a span of time, and of the few seconds around it, found by the key alone. */
    @GetMapping
    List<Order> between(@RequestParam Instant from, @RequestParam Instant to) {
        UidRange range;
        try {
            range = uids.range("default", from, to);
        } catch (IllegalArgumentException e) {
            throw new ResponseStatusException(HttpStatus.BAD_REQUEST, e.getMessage(), e);
        }
        return orders.findByIdBetweenOrderById(range.lowest(), range.highest());
    }
}
