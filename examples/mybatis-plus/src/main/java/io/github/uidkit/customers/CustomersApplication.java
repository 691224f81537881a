package io.github.uidkit.customers;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Creates and finds customers. */
@SpringBootApplication
@RestController
public class CustomersApplication {
    private final Customers customers;

    CustomersApplication(Customers customers) {
        this.customers = customers;
    }

    public static void main(String[] arguments) {
        SpringApplication.run(CustomersApplication.class, arguments);
    }

    @PostMapping("/customers")
    Customer create(@RequestBody Customer customer) {
        customer.id = null;
        customer.number = null;
        customers.insert(customer);
        return customer;
    }

    @GetMapping("/customers/{id}")
    ResponseEntity<Customer> find(@PathVariable long id) {
        return ResponseEntity.ofNullable(customers.selectById(id));
    }
}
