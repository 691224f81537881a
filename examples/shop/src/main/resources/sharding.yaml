rules:
  - !SHARDING
    tables:
      orders:
        actualDataNodes: main.orders_${0..3}
        tableStrategy:
          complex:
            shardingColumns: id,user_id
            shardingAlgorithmName: low-bits
    shardingAlgorithms:
      low-bits:
        type: CLASS_BASED
        props:
          strategy: COMPLEX
          algorithmClassName: io.github.uidkit.examples.shop.LowBits
